// What commits change, as lines gained and lost. Unlike a patch, that adds up over commits and ignores what lies around.
import { callProjectGit } from '../../project/git.ts'

/** By file, then by line: how many more there are. */
export type NetChange = Map<string, Map<string, number>>

const SHOW = [
  'log',
  '--no-walk=unsorted',
  '--root',
  '--no-renames',
  '--no-follow',
  '--no-color',
  '--no-show-signature',
]
const AS_PATCH = [
  '--format=%x00%H',
  '--full-diff',
  '-p',
  '-U0',
  '--full-index',
  '--no-ext-diff',
  '--no-textconv',
  '--submodule=short',
]

/** Empty when git prints too much to hold. `lines` are commits, and after `--` the paths to look for. */
function shown(root: string, form: readonly string[], lines: readonly string[]): string {
  const input = `${lines.join('\n')}\n`
  return callProjectGit(root, [...SHOW, ...form, '--stdin'], { input }).output?.toString() ?? ''
}

function add(change: NetChange, file: string, line: string, count: number): void {
  const lines = change.get(file) ?? new Map<string, number>()
  const sum = (lines.get(line) ?? 0) + count
  if (sum === 0) lines.delete(line)
  else lines.set(line, sum)
  change.set(file, lines)
}

function netOfPatch(lines: readonly string[]): NetChange {
  const change: NetChange = new Map()
  let [file, blobs, isInHunk] = ['', [''], false]
  for (const line of lines) {
    if (line.startsWith('diff --git ')) [file, isInHunk] = [line, false]
    else if (line.startsWith('@@')) isInHunk = true
    else if (isInHunk) {
      if (/^[+-]/.test(line)) add(change, file, ` ${line.slice(1)}`, line.startsWith('+') ? 1 : -1)
    } else if (line.startsWith('index ')) blobs = line.split(/ |\.\./).slice(1, 3)
    else if (line.startsWith('Binary files '))
      for (const [side, blob] of blobs.entries()) add(change, file, blob, side === 0 ? -1 : 1)
    else if (/^(?:new|old|deleted) /.test(line))
      add(change, file, line.slice(-6), line.startsWith('new') ? 1 : -1)
  }
  return change
}

/**
 * The changes of `commits`, and of those `others` that touch one of the same files. Git passes over the rest
 * without comparing more than those files' folders.
 */
export function netChanges(
  root: string,
  commits: readonly string[],
  others: readonly string[],
): Map<string, NetChange> {
  const names = shown(root, ['--format=', '--name-only', '-z'], commits).split('\0').filter(Boolean)
  // Git reads a pattern from each line, and a name need not be UTF-8.
  const paths = [...new Set(names)].map((name) => `:(top)${name.replace(/[*?[\\\r\n\ufffd]/g, '*')}`)
  if (paths.length === 0) return new Map()
  const parts = `\n${shown(root, AS_PATCH, [...commits, ...others, '--', ...paths])}`.split('\n\0').slice(1)
  return new Map(
    parts.map((part) => {
      const [sha = '', ...lines] = part.split('\n')
      return [sha, netOfPatch(lines)]
    }),
  )
}

export function together(changes: Iterable<NetChange | undefined>): NetChange {
  const sum: NetChange = new Map()
  for (const change of changes)
    for (const [file, lines] of change ?? []) for (const [line, count] of lines) add(sum, file, line, count)
  return sum
}

function sizeOf(change: NetChange): number {
  let size = 0
  for (const lines of change.values()) for (const count of lines.values()) size += Math.abs(count)
  return size
}

export interface Likeness {
  /** The share of the work's lines that the other commit has, and of that commit's that the work has. */
  ofWork: number
  ofOther: number
  lines: number
  sameFiles: boolean
}

export function likeness(work: NetChange, other: NetChange): Likeness {
  let lines = 0
  for (const [file, theirs] of other) {
    for (const [line, count] of theirs) {
      const ours = work.get(file)?.get(line) ?? 0
      if (ours * count > 0) lines += Math.min(Math.abs(ours), Math.abs(count))
    }
  }
  const sameFiles = other.size === work.size && [...other.keys()].every((file) => work.has(file))
  return { ofWork: lines / (sizeOf(work) || 1), ofOther: lines / (sizeOf(other) || 1), lines, sameFiles }
}
