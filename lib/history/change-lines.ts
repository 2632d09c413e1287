// `--stat` and `-p`.
import { formatBytes } from '../../schemas/bytes.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import type { FileChange } from './file-changes.ts'
import type { Line, Span, Style } from './styled.ts'

const BAR_WIDTH = 40
const PATH_LENGTH = 300
const STYLE_BY_SIGN: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' }
const WITHOUT_PATCH = {
  binary: 'Binary',
  unchanged: 'Unchanged',
  pruned: 'Pruned',
  'too large': 'Too large to compare',
}

function describeWhole({ state, size, before }: FileChange): string {
  const earlier = before && state !== 'unchanged' ? `${formatBytes(before.size)} -> ` : ''
  return `${state === 'text' ? 'Empty' : WITHOUT_PATCH[state]}, ${earlier}${formatBytes(size)}`
}

function bar({ added = 0, removed = 0 }: FileChange, scale: number): Span[] {
  const signs = (sign: string, count: number): string => sign.repeat(Math.ceil(count * scale))
  return [`${added + removed} `, ['green', signs('+', added)], ['red', signs('-', removed)]]
}

export function statLines(changes: readonly FileChange[]): Line[] {
  const names = changes.map(({ path, version }) => `${oneLine(path, PATH_LENGTH)} v${version}`)
  const width = Math.max(...names.map((name) => name.length))
  const most = Math.max(BAR_WIDTH, ...changes.map(({ added = 0, removed = 0 }) => added + removed))
  const total = (side: 'added' | 'removed'): number => changes.reduce((sum, one) => sum + (one[side] ?? 0), 0)
  const summary = [
    counted(changes.length, 'file'),
    total('added') > 0 && `${counted(total('added'), 'insertion')}(+)`,
    total('removed') > 0 && `${counted(total('removed'), 'deletion')}(-)`,
  ]
  return [
    ...changes.map((change, position): Line => [
      ` ${names[position]?.padEnd(width)} | `,
      ...(change.patch?.length ? bar(change, BAR_WIDTH / most) : [describeWhole(change)]),
    ]),
    [` ${summary.filter(Boolean).join(', ')}`],
  ]
}

export function patchLines(change: FileChange): Line[] {
  const { before, version, patch = [] } = change
  const [from, to] = [
    `a/${oneLine(before?.path ?? change.path, PATH_LENGTH)}`,
    `b/${oneLine(change.path, PATH_LENGTH)}`,
  ]
  const heading: Line = [
    ['bold', `diff ${from} ${to} (${before ? `v${before.version}..v${version}` : 'new'})`],
  ]
  if (patch.length === 0) return [heading, [describeWhole(change)]]
  return [heading, ...unifiedLines(before && from, to, patch)]
}

/** A side without a name is one on which the file does not exist. */
export function unifiedLines(
  from: string | undefined,
  to: string | undefined,
  patch: readonly string[],
): Line[] {
  return [
    [['bold', `--- ${from ?? '/dev/null'}`]],
    [['bold', `+++ ${to ?? '/dev/null'}`]],
    ...patch.map((line): Line => {
      const [style, text] = [STYLE_BY_SIGN[line.charAt(0)], line.replace(/\r$/, '')]
      return [style ? [style, text] : text]
    }),
  ]
}
