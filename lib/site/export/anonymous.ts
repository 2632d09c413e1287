import { homedir } from 'node:os'
import { nameFor } from '../../config/digest.ts'
import { dataHome } from '../../config/paths.ts'
import { listFolder } from '../../config/private-files.ts'
import type { Thread } from '../../feed/thread.ts'

const SIGN_IN_CODE = /&?code=[0-9a-z]+-[0-9a-f]{20}\b/g

const WORD = String.raw`[^\s/\\"'\x60<>()[\],;:、。]+`
/** A space is in a folder's name when it is escaped, or a capital or a number follows. Otherwise the sentence goes on. */
const FOLDER = String.raw`${WORD}(?:(?:\\ | (?=[\p{Lu}\d]))${WORD}){0,4}`
const AFTER_NO_PATH = String.raw`(?<![\w.~/*<@%+)\]}-])`
const LOCAL_PATH = new RegExp(
  String.raw`(?:(?:file://|${AFTER_NO_PATH})/([\w.-]+)/(?:${FOLDER}/)*|${AFTER_NO_PATH}(?:~|[A-Za-z]:)(?:[/\\]{1,2}${FOLDER})+[/\\]{1,2})(${WORD})`,
  'gu',
)
/** Posts may have been made on another system than the one that exports them. */
const USUAL_TOP_FOLDERS = ['tmp', 'var', 'private', 'home', 'Users', 'Volumes', 'mnt']

/** The same on every machine, and often part of a command. */
const SYSTEM_FILE = /^\/(?:dev|etc|proc|(?:usr\/(?:local\/)?)?s?bin)\/[^/]+$/

/** Its first folder tells a local path from a route such as /api/users. */
function withoutFolders(text: string, topFolders: ReadonlySet<string>): string {
  return text.replace(LOCAL_PATH, (path, top: string | undefined, name: string) =>
    top === undefined || (topFolders.has(top) && !SYSTEM_FILE.test(path)) ? `…/${name}` : path,
  )
}

/** Agents often name a path or a link in what they write. Posted files are left as they are. */
export function createScrubber(projectRoot: string): (text: string) => string {
  const places = new Map([
    [projectRoot, '.'],
    [dataHome(), '$DAILIES_HOME'],
    [homedir(), '~'],
  ])
  const longestFirst = [...places]
    .filter(([path]) => path !== '/')
    .toSorted(([a], [b]) => b.length - a.length)
  const patterns = longestFirst.map(
    ([path, name]) => [new RegExp(`${path.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g'), name] as const,
  )
  const topFolders = new Set([...USUAL_TOP_FOLDERS, ...listFolder('/')])
  return (text) => {
    const shortened = patterns.reduce(
      (rest, [pattern, name]) => rest.replace(pattern, () => name),
      text.replace(SIGN_IN_CODE, ''),
    )
    return withoutFolders(shortened, topFolders)
  }
}

/** The thread with nothing that names a machine, its folders or an author, and nothing by an untrusted one. */
export function anonymous({ trees, index, ...records }: Thread, scrub: (text: string) => string): Thread {
  const json = JSON.stringify({ ...records, held: [], fetched: undefined }, (key, value: unknown) => {
    if (key === 'source') return undefined
    if (key === 'author' || key === 'machine') return ''
    if (typeof value !== 'string') return value
    // A digest still groups a session's posts.
    if (key === 'session' || key === 'takenBy') return nameFor(value)
    // A file's place among its side files, by which it is copied and loaded.
    return key === 'path' && !value.startsWith('/') ? value : scrub(value)
  })
  return { ...(JSON.parse(json) as Thread), trees, index }
}
