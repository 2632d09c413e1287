// Keeps only the findings whose code is where they say it is.
import { join } from 'node:path'
import type { Finding } from '../../../schemas/review.ts'
import { nameFor } from '../../config/digest.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { redactorFor, type Redact } from '../redaction.ts'
import type { Workspace } from '../review.ts'
import { differencesIn, removedPaths, type Difference } from './diff.ts'
import { ignoredAmong } from './git.ts'
import { findQuote, isTrivial, parseQuote, squeezed, type Row } from './quote.ts'
import { entryAt, isUnder, linesOf, pathInside, readSource, realPathInside } from './tree.ts'

/** A minified line would fill a record, and a page. */
const LONGEST_LINE = 2000

export interface Proposal {
  file: string
  line: number
  endLine?: number | null
  quote: string
}

/** `quote` is the whole lines, redacted. `removed`: the change took some of them out, at `line`. */
export type Located = Pick<Finding, 'id' | 'file' | 'line' | 'endLine' | 'quote'> & { removed?: true }

export type DropReason =
  | 'outside the tree'
  | 'secret file'
  | 'no such file'
  | 'trivial quote'
  | 'not at that line'

export interface Grounding<P extends Proposal> {
  kept: (Omit<P, keyof Located> & Located)[]
  dropped: { proposal: P; reason: DropReason }[]
}

/** Moving or indenting the code leaves it the same. `occurrence` tells apart copies of that code in one file. */
export function findingId(file: string, quote: string, occurrence = 0): string {
  return nameFor(`${occurrence}\0${file}\0${squeezed(quote)}`).slice(0, 12)
}

function remembered<T>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>()
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key) as T
}

function rowsOf(text: string | undefined): Row[] {
  return linesOf(text ?? '').map((code, index) => ({ text: code, line: index + 1 }))
}

/** Each hunk that removes something: as the file was, and as the patch shows it. */
function removalsIn({ patch, status }: Difference): Row[][] {
  return patch
    .split(/\n(?=@@ )/)
    .slice(1)
    .flatMap((hunk) => {
      const [header = '', ...lines] = linesOf(hunk)
      let [oldLine = 1, line = 1] = /-(\d+)\S* \+(\d+)/.exec(header)?.slice(1).map(Number) ?? []
      const rows = lines.flatMap((marked): Row[] => {
        const text = marked.slice(1)
        if (marked.startsWith('+')) return [{ text, line: line++ }]
        if (marked.startsWith(' ')) return [{ text, line: line++, oldLine: oldLine++ }]
        if (!marked.startsWith('-')) return []
        return [{ text, line: status === 'deleted' ? oldLine : line, oldLine: oldLine++, isRemoved: true }]
      })
      return rows.some((row) => row.isRemoved) ? [rows.filter((row) => row.oldLine), rows] : []
    })
}

/** All of them at once, since a private key is only known by its first line. */
function redactedTexts(rows: readonly Row[], file: string, redact: Redact): string[] {
  return redact(rows.map(({ text }) => text).join('\n'), file)
    .split('\n')
    .map((text) => text.slice(0, LONGEST_LINE))
}

function locator(workspace: Workspace): (proposal: Proposal) => Located | DropReason {
  const { folder } = workspace
  const redact = redactorFor(workspace)
  let gone: string[] | undefined
  const gonePaths = (): string[] => (gone ??= removedPaths(workspace))
  const exists = (path: string): boolean =>
    entryAt(join(folder, path))?.isDirectory() === false || gonePaths().includes(path)
  const isIgnored = remembered((file) => ignoredAmong(folder, [file]).length > 0)
  const present = remembered((file) => rowsOf(readSource(folder, file)))
  const removed = remembered((file) => {
    // The file may be one of those that went, renamed.
    const pathspecs = [file, ...gonePaths().slice(0, 500)].map((path) => `:(literal)${path}`)
    const difference = differencesIn(workspace, pathspecs).find(({ path }) => path === file)
    return difference && !isSecretFile(difference.oldPath) ? removalsIn(difference) : []
  })

  return (proposal) => {
    const named = pathInside(folder, proposal.file)
    if (named === undefined) return 'outside the tree'
    if (isSecretFile(named)) return 'secret file'
    const spelled = [named, named.replace(/^[ab]\//, '')].find(exists)
    if (!spelled) return 'no such file'
    const file = realPathInside(folder, spelled)
    if (!file || isUnder(file, workspace.copied)) return 'outside the tree'
    if (isSecretFile(file)) return 'secret file'
    if (isIgnored(file)) return 'outside the tree'
    const quote = parseQuote(proposal.quote)
    if (isTrivial(quote)) return 'trivial quote'

    const now = present(file)
    const locate = (rows: readonly Row[]): Located | undefined => {
      const found = findQuote(rows, quote, proposal.line) ?? []
      const [first, last] = [found[0], found.at(-1)]
      const isRemoved = found.some((row) => row.isRemoved)
      if (!first || !last || (rows !== now && !isRemoved)) return undefined
      const start = rows.indexOf(first)
      const code = redactedTexts(rows, file, redact)
        .slice(start, start + found.length)
        .join('\n')
      const isCopy = (_: Row, from: number): boolean =>
        found.every(({ text }, offset) => rows[from + offset]?.text.trim() === text.trim())
      const id = findingId(file, code, rows.slice(0, start).filter(isCopy).length)
      const inFile = ({ line }: Row): number => Math.max(1, Math.min(line, now.length || line))
      return {
        id,
        file,
        line: inFile(first),
        endLine: inFile(last),
        quote: code,
        ...(isRemoved && { removed: true }),
      }
    }
    return locate(now) ?? removed(file).map(locate).find(Boolean) ?? 'not at that line'
  }
}

/** The kept ones keep their order, and whatever else they hold. */
export function ground<P extends Proposal>(workspace: Workspace, proposals: readonly P[]): Grounding<P> {
  const locate = locator(workspace)
  const grounding: Grounding<P> = { kept: [], dropped: [] }
  for (const proposal of proposals) {
    const outcome = locate(proposal)
    if (typeof outcome === 'string') grounding.dropped.push({ proposal, reason: outcome })
    else grounding.kept.push({ ...proposal, ...outcome })
  }
  return grounding
}
