// The user's own settings. They are never read from a repository or from the store.
import type { Config, ProjectSettings } from '../../schemas/config.ts'
import { decodeText } from '../../schemas/text-encoding.ts'
import { mistakesIn } from './config-mistakes.ts'
import { messageOf, UserError } from './errors.ts'
import { BAD_CONFIG, configPath } from './paths.ts'
import { oneLine } from './plain-text.ts'
import { readBytes } from './private-files.ts'

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g
const STRING_OR_LAST_COMMA = /"(?:[^"\\\n]|\\.)*"|,(?=\s*[\]}])/g

/** Comments and trailing commas become spaces, so that a mistake keeps its position. */
function asPlainJson(text: string): string {
  const blank = (found: string): string => (found.startsWith('"') ? found : found.replace(/./g, ' '))
  return text.replace(STRING_OR_COMMENT, blank).replace(STRING_OR_LAST_COMMA, blank)
}

function whyUnreadable(error: unknown, text: string): string {
  if (!(error instanceof SyntaxError)) return messageOf(error)
  const cause = error.message.replace(
    /(?: in JSON)? at position (\d+).*/,
    (_, position: string) => ` on line ${text.slice(0, Number(position)).split(/\r\n?|\n/).length}`,
  )
  return `it is not JSON (${oneLine(cause, 200)})`
}

function examine(path: string): { config?: Config; mistakes: string[] } {
  let text = ''
  try {
    const bytes = readBytes(path)
    const decoded = bytes ? decodeText(bytes) : ''
    if (decoded === undefined) return { mistakes: ['it is not saved as UTF-8'] }
    text = asPlainJson(decoded)
    const config: unknown = text.trim() ? JSON.parse(text) : {}
    const mistakes = mistakesIn(config)
    return { config: mistakes.length === 0 ? (config as Config) : undefined, mistakes }
  } catch (error) {
    return { mistakes: [whyUnreadable(error, text)] }
  }
}

/** A file with a mistake is refused whole, since the mistake may be in a setting that says not to record. */
export function readConfig(): Config {
  const { config, mistakes } = examine(configPath())
  if (config) return config
  throw new UserError(
    BAD_CONFIG,
    `Cannot use ${configPath()}: ${mistakes.join('; ')}. No session is recorded and no issue is fetched until that is put right.`,
  )
}

export function settingsFor({ projectId, project }: { projectId: string; project: string }): ProjectSettings {
  const { $schema: _schema, projects = {}, ...general } = readConfig()
  // macOS may spell a folder's accents otherwise than an editor does.
  const byName = new Map(Object.entries(projects).map(([name, settings]) => [name.normalize(), settings]))
  const own = [project.normalize(), projectId].map((key) => byName.get(key))
  return Object.assign(general, ...own) as ProjectSettings
}
