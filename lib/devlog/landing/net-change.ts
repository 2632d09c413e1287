// What commits change, as lines gained and lost. Unlike a patch, that adds up over commits and ignores what lies around.
import { tryGit } from '../../project/git.ts'

/** By file, then by line: how many more there are. */
export type NetChange = Map<string, Map<string, number>>

const SHOW = [
  'log',
  '--no-walk=unsorted',
  '--root',
  '--no-renames',
  '--no-color',
  '--no-show-signature',
  '--format=%x00%H',
]
const AS_PATCH = ['-p', '-U0', '--full-index', '--no-ext-diff', '--no-textconv', '--submodule=short']

/** What git prints for each commit. Empty when that is too much to hold. */
function shown(
  root: string,
  shas: readonly string[],
  form: readonly string[],
): [sha: string, lines: string[]][] {
  const parts = `\n${tryGit(root, [...SHOW, ...form, ...shas, '--']) ?? ''}`.split('\n\0').slice(1)
  return parts.map((part) => {
    const [sha = '', ...lines] = part.split('\n')
    return [sha, lines.filter(Boolean)]
  })
}

export function pathsChanged(root: string, shas: readonly string[]): Map<string, string[]> {
  return new Map(shown(root, shas, ['--name-only']))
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

export function netChanges(root: string, shas: readonly string[]): Map<string, NetChange> {
  return new Map(shown(root, shas, AS_PATCH).map(([sha, lines]) => [sha, netOfPatch(lines)]))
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
