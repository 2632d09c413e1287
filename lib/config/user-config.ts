// The user's own settings. They are never read from a repository or from the store.
import * as v from 'valibot'
import { Config, type ProjectSettings } from '../../schemas/config.ts'
import { messageOf, UserError } from './errors.ts'
import { userConfigPath } from './paths.ts'
import { oneLine } from './plain-text.ts'
import { readBytes } from './private-files.ts'

export const BAD_CONFIG = 'bad-config'

export function configPath(): string {
  return userConfigPath('config.json')
}

/** A file with a mistake is refused whole, since the mistake may be in a setting that says not to record. */
export function readConfig(): Config {
  const bytes = readBytes(configPath())
  let cause: string
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim()
    const result = v.safeParse(Config, JSON.parse(text || '{}'), { abortEarly: true })
    if (result.success) return result.output
    const [issue] = result.issues
    cause = `${v.getDotPath(issue) ?? 'it'} ${issue.expected === 'never' ? 'is not a setting' : `should be ${issue.expected}, and is ${issue.received}`}`
  } catch (error) {
    cause = `it is not JSON in UTF-8 (${messageOf(error)})`
  }
  throw new UserError(
    BAD_CONFIG,
    `Cannot use ${configPath()}: ${oneLine(cause, 300)}. No session is recorded until that is put right.`,
  )
}

export function settingsFor({ projectId, project }: { projectId: string; project: string }): ProjectSettings {
  const { $schema: _schema, projects = {}, ...general } = readConfig()
  // macOS may spell a folder's accents otherwise than an editor does.
  const byName = new Map(Object.entries(projects).map(([name, settings]) => [name.normalize(), settings]))
  const own = [project.normalize(), projectId].map((key) => byName.get(key))
  return Object.assign(general, ...own) as ProjectSettings
}
