// Takes the names of accounts out of paths.

const STAND_IN = 'user'
/** Known names become one pattern, whose size has a limit. The others still go from plain paths. */
const [LONGEST_NAME, MOST_NAMES] = [64, 200]

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_@+-]*(?:\.[\p{L}\p{N}_@+-]+)*`
const NAME_ENDS = String.raw`(?![\p{L}\p{N}_])`
/** Nothing before it makes it part of a longer path or of an address, unless that is an escape, a colour or a flag. */
const PATH_STARTS = String.raw`(?<=^|[^\w.~/)\]}>@-]|\\[nrt]|\[[\d;]{0,20}m|(?:^|\s)(?:-[A-Za-z]?|[ab]|\d?>{1,2})|<[\w-]{1,40}>|://)`
const MOUNT = String.raw`(?:/(?:mnt/[a-z]|cygdrive/[a-z]|[a-z]|var|usr|export|System/Volumes/Data))?`

const HOMES = [
  new RegExp(String.raw`(${PATH_STARTS}${MOUNT}/(?:home|Users)/)(${NAME})`, 'gu'),
  // On Windows a name may have spaces, and backslashes are often doubled.
  new RegExp(
    String.raw`(\b[A-Za-z]:[\\/]{1,4}[Uu]sers[\\/]{1,4})(${NAME}(?: ${NAME}){1,2}(?=[\\/])|${NAME})`,
    'gu',
  ),
]

/** Claude Code names a project's folder after its path, with a dash for all but letters and digits. */
const DASHED_HOME = /((?:(?<=^|[\s/\\"'`])|\b[A-Za-z]-)-(?:Users|home)-)[A-Za-z0-9]+(?=-)/g

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

function dashed(text: string): string {
  return text.replace(/[^A-Za-z0-9]/g, '-')
}

export function userNamesIn(text: string): string[] {
  if (!/home|users/i.test(text)) return []
  const names = HOMES.flatMap((pattern) => Array.from(text.matchAll(pattern), ([, , name = '']) => name))
  return names.filter((name) => name.length <= LONGEST_NAME)
}

/** Only a known name can be told from the folders after it once both are dashed. `home` may lie anywhere. */
export function createNameRemover(known: ReadonlySet<string>, home: string): (text: string) => string {
  const [, homes = '', own = ''] = /^(\/.+\/)([^/]+)$/.exec(home) ?? []
  const spellings = [...Array.from(known).slice(0, MOST_NAMES), own]
    .flatMap((name) => [name, dashed(name), encodeURIComponent(name)])
    .filter((name) => /[\p{L}\p{N}]/u.test(name))
    .toSorted((a, b) => b.length - a.length)
  const folders = [String.raw`(?:[-/\\]|%2F)(?:home|Users|media)(?:[-/]|\\{1,4}|%2F)`, 'pytest-of-', '~']
  if (homes) folders.push(literal(homes), dashed(homes))
  const names = [...new Set(spellings), STAND_IN].map(literal).join('|')
  const knownHome = new RegExp(`(${folders.join('|')})(?:${names})${NAME_ENDS}`, 'gu')
  return (text) => {
    const patterns = /home|users/i.test(text) ? [...HOMES, knownHome, DASHED_HOME] : [knownHome]
    return patterns.reduce((rest, pattern) => rest.replace(pattern, `$1${STAND_IN}`), text)
  }
}

/** As accounts they name nobody, and as folders they are everywhere. */
const COMMON_NAME =
  /^(?:.{1,2}|admin|app|build|code|core|data|dev|docker|git|go|home|lib|node|project|root|runner|src|test|ubuntu|user|vscode|web|work|www)$/i

/** The name of whoever worked in `cwd` is often a folder elsewhere too, as in `worktrees/NAME/fix`. */
export function createOwnerRemover(cwd: string): (text: string) => string {
  const [owner] = userNamesIn(cwd)
  if (owner === undefined || COMMON_NAME.test(owner)) return (text) => text
  const asFolder = new RegExp(String.raw`(?<=[/\\])${literal(owner)}(?![\p{L}\p{N}_-]|\.\w)`, 'gu')
  const asDashed = new RegExp(
    String.raw`${dashed(owner)}\b(?<=-(?:Users|home)-[\w-]{1,200}-${dashed(owner)})`,
    'g',
  )
  return (text) => text.replace(asFolder, STAND_IN).replace(asDashed, STAND_IN)
}
