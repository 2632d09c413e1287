// Which GitHub repositories a checkout belongs to, from its config alone.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { readText } from '../../config/private-files.ts'
import { tryGit } from '../../project/git.ts'
import { normaliseOrigin } from '../../project/project-id.ts'

/** With the names that people give it in their SSH config, to keep two accounts apart. */
const GITHUB_COM = /^(?:ssh\.|www\.)?github(?:\.com)?(?:[-_][\w-]+)?$/
/** The order in which `gh` tries them. */
const PREFERRED = ['upstream', 'github', 'origin']

export interface Repository {
  host: string
  /** `owner/name`. */
  repository: string
}

export interface Remote extends Repository {
  name: string
}

export function gitSetting(root: string, key: string): string | undefined {
  return tryGit(root, ['config', '--get', key])?.trim() || undefined
}

function isKnownToGh(host: string): boolean {
  const { GH_HOST, GH_CONFIG_DIR, XDG_CONFIG_HOME } = process.env
  if (host === GH_HOST?.toLowerCase() || host.endsWith('.ghe.com')) return true
  const folder = GH_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'gh')
  return (readText(join(folder, 'hosts.yml')) ?? '').split('\n').some((line) => line.trimEnd() === `${host}:`)
}

/** Undefined unless it is on a GitHub host: `gh` would send an enterprise token to any other. */
export function repositoryAt(url: string): Repository | undefined {
  const [, host, repository] = /^(\w[\w.-]*)\/([\w-]+\/[\w.-]+)$/.exec(normaliseOrigin(url, '/')) ?? []
  if (!host || !repository) return undefined
  if (isKnownToGh(host)) return { host, repository }
  return GITHUB_COM.test(host) ? { host: 'github.com', repository } : undefined
}

/** The likeliest home of a pull request comes first. */
export function gitHubRemotes(root: string): Remote[] {
  const names = (tryGit(root, ['remote']) ?? '').split('\n').filter(Boolean)
  const ranked = names.flatMap((name) => {
    // `insteadOf` may hide the host in either spelling.
    const found =
      repositoryAt(gitSetting(root, `remote.${name}.url`) ?? '') ??
      repositoryAt(tryGit(root, ['remote', 'get-url', '--', name])?.trim() ?? '')
    if (!found) return []
    const isDefault = gitSetting(root, `remote.${name}.gh-resolved`) === 'base'
    return { remote: { name, ...found }, rank: isDefault ? -1 : [...PREFERRED, name].indexOf(name) }
  })
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ remote }) => remote)
}
