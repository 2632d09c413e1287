// What `--skill` names. Only the user's own skills count: one in the repository would be written by the change's author.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import * as v from 'valibot'
import { claudeHome, codexHome } from '../../config/client-homes.ts'
import { tolerating, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { listFolder, readJson, readText } from '../../config/private-files.ts'
import { stackNamed, STACKS, type Stack } from './stacks.ts'

const LONGEST_SKILL = 60_000
const MOST_CHOICES = 40

export type Skill = { stack: Stack } | { name: string; text: string }

interface Installed {
  /** With its plugin's name and a colon before it, if it came with one. */
  name: string
  path: string
}

const ClaudePlugins = v.object({
  plugins: v.record(v.string(), v.fallback(v.array(v.object({ installPath: v.string() })), [])),
})
const Manifest = v.object({ skills: v.union([v.string(), v.array(v.string())]) })

function inside(folder: string): string[] {
  const names = tolerating(['EACCES'], () => listFolder(folder)) ?? []
  return names
    .toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => join(folder, name))
}

/** The folder is a skill, or holds some. */
function skillsIn(folder: string, prefix = ''): Installed[] {
  return [folder, ...inside(folder)]
    .map((skill) => ({ name: prefix + basename(skill), path: join(skill, 'SKILL.md') }))
    .filter(({ path }) => existsSync(path))
}

function skillsOfPlugin(plugin: string, root: string): Installed[] {
  const declared = ['.claude-plugin', '.codex-plugin'].flatMap((folder) => {
    const manifest = readJson(join(root, folder, 'plugin.json'))
    return v.is(Manifest, manifest) ? manifest.skills : []
  })
  return ['skills', ...declared].flatMap((folder) => skillsIn(join(root, folder), `${plugin}:`))
}

function ofClaudePlugins(): Installed[] {
  const listed = v.safeParse(ClaudePlugins, readJson(join(claudeHome(), 'plugins/installed_plugins.json')))
  return Object.entries(listed.success ? listed.output.plugins : {}).flatMap(([id, copies]) =>
    copies.flatMap(({ installPath }) => skillsOfPlugin(id.replace(/@.*/, ''), installPath)),
  )
}

/** They lie under their marketplace, name and version. The newest comes first. */
function ofCodexPlugins(): Installed[] {
  const versions = inside(join(codexHome(), 'plugins/cache')).flatMap(inside).flatMap(inside)
  return versions.toReversed().flatMap((root) => skillsOfPlugin(basename(dirname(root)), root))
}

function installedSkills(): Installed[] {
  const homes = [claudeHome(), codexHome(), join(homedir(), '.agents')]
  const own = homes.flatMap((home) => skillsIn(join(home, 'skills')))
  return [...own, ...ofClaudePlugins(), ...ofCodexPlugins()]
}

function namesOf(skills: readonly Installed[]): string[] {
  return [...new Set(skills.map(({ name }) => oneLine(name)))].toSorted()
}

function unknownSkill(typed: string, installed: readonly Installed[]): UserError {
  const names = namesOf(installed)
  const more = names.length > MOST_CHOICES ? `, and ${names.length - MOST_CHOICES} more` : ''
  const skills =
    names.length > 0
      ? `Installed skills: ${names.slice(0, MOST_CHOICES).join(', ')}${more}.`
      : 'No skill of Claude Code or Codex is installed.'
  return new UserError(
    'unknown-skill',
    `--skill "${oneLine(typed)}" is neither a stack nor an installed skill. Stacks: ${STACKS.toSorted().join(', ')}. ${skills}`,
  )
}

function findInstalled(typed: string): Installed {
  const installed = installedSkills()
  const exact = installed.find(({ name }) => name === typed)
  const matches = exact ? [exact] : installed.filter(({ name }) => name.endsWith(`:${typed}`))
  const [[found], names] = [matches, namesOf(matches)]
  if (!found) throw unknownSkill(typed, installed)
  if (names.length === 1) return found
  throw new UserError('skill-ambiguous', `Several plugins have that skill. Give one of: ${names.join(', ')}.`)
}

/** Refuses a name that is neither a stack nor a skill that can be used. */
export function checkSkill(typed: string): Skill {
  const stack = stackNamed(typed)
  if (stack) return { stack }
  const { name, path } = findInstalled(typed)
  const text = tolerating(['EACCES', 'EISDIR'], () => readText(path))?.trim()
  if (text && text.length <= LONGEST_SKILL) return { name: oneLine(name), text }
  const fault = text ? `is longer than ${LONGEST_SKILL} characters` : 'is empty or cannot be read'
  throw new UserError('bad-skill', `${oneLine(path, 300)} ${fault}. Correct it, or give another --skill.`)
}
