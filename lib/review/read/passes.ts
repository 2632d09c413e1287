// Dividing a change among reviewers, and each reviewer's share into passes that fit one call.
import type { ChangedFile, Unread } from '../review.ts'
import {
  BETWEEN_FILES,
  BETWEEN_HUNKS,
  headingOf,
  LONGEST_LINE,
  numberedHunks,
  textOf,
  type Row,
} from './numbered-diff.ts'

/** Small enough to fill a pass that other files have begun. */
const PIECE_OF_A_PASS = 1 / 4

export interface Limits {
  /** Of the diff in one pass. */
  characters: number
  passes: number
}

export interface Pass {
  reviewer: string
  /** The reviewer's, with a number when it has several passes. */
  name: string
  paths: string[]
  diff: string
}

export interface Division {
  passes: Pass[]
  /** The files of which every changed line is in a pass. */
  read: string[]
  unread: Unread[]
}

/** It keeps no rows, which take fifty times the room of a large change. */
interface Piece {
  path: string
  text: string
  firstLine?: number
  cutLines: number[]
}

const sizeOf = ({ text }: Piece): number => text.length + BETWEEN_FILES.length

/** In their order, and as many together as fit. */
function packed<T>(items: readonly T[], room: number, measure: (item: T) => number): T[][] {
  const groups: T[][] = []
  let left = -1
  for (const item of items) {
    const size = measure(item)
    if (size > left) {
      groups.push([])
      left = room
    }
    groups.at(-1)?.push(item)
    left -= size
  }
  return groups
}

/** One, unless the file is too large. Then it is divided between hunks, and a hunk that is too large between lines. */
function piecesOf(file: ChangedFile, characters: number): Piece[] {
  const pieceOf = (hunks: Row[][]): Piece => ({
    path: file.path,
    text: textOf(file, hunks),
    firstLine: hunks[0]?.[0]?.line,
    cutLines: hunks.flatMap((rows) => rows.filter(({ isCut }) => isCut).map(({ line }) => line)),
  })
  const hunks = numberedHunks(file)
  const whole = pieceOf(hunks)
  if (sizeOf(whole) <= characters) return [whole]
  const room = characters * PIECE_OF_A_PASS - headingOf(file).length
  const rowSize = ({ text }: Row): number => text.length + 1
  const hunkSize = (rows: Row[]): number =>
    rows.reduce((sum, row) => sum + rowSize(row), BETWEEN_HUNKS.length + 1)
  const parts = hunks.flatMap((rows) => packed(rows, room, rowSize))
  return packed(parts, room, hunkSize).map(pieceOf)
}

/** A file goes to the first pass that has room for it. A divided one keeps its order, so only its end can be left out. */
function intoPasses(files: readonly Piece[][], characters: number): Piece[][] {
  const passes: { pieces: Piece[]; left: number }[] = []
  for (const pieces of files) {
    let earliest = 0
    for (const piece of pieces) {
      while ((passes[earliest]?.left ?? Infinity) < sizeOf(piece)) earliest++
      const pass = (passes[earliest] ??= { pieces: [], left: characters })
      pass.pieces.push(piece)
      pass.left -= sizeOf(piece)
    }
  }
  return passes.map(({ pieces }) => pieces)
}

function unreadIn(pieces: readonly Piece[], taken: ReadonlySet<Piece>, limits: Limits): string | undefined {
  const missed = pieces.findIndex((piece) => !taken.has(piece))
  const bound = limits.passes === 1 ? 'one pass' : `${limits.passes} passes`
  if (missed === 0) return `the change is too large for ${bound}`
  if (missed > 0) return `from line ${pieces[missed]?.firstLine} on: the change is too large for ${bound}`
  const cut = pieces.flatMap(({ cutLines }) => cutLines)
  if (cut.length === 0) return undefined
  const which = cut.length === 1 ? `line ${cut[0]}` : `${cut.length} lines, from line ${cut[0]}`
  return `all after the first ${LONGEST_LINE} characters of ${which}`
}

export function divide(
  files: readonly ChangedFile[],
  reviewerOf: (file: ChangedFile) => string,
  limits: Limits,
): Division {
  // What is gone is the first to be left unread.
  const all = files
    .toSorted((a, b) => Number(a.status === 'deleted') - Number(b.status === 'deleted'))
    .map((file) => ({
      path: file.path,
      reviewer: reviewerOf(file),
      pieces: piecesOf(file, limits.characters),
    }))
  const wanted = [...new Set(all.map(({ reviewer }) => reviewer))].flatMap((reviewer) => {
    const share = all.filter((file) => file.reviewer === reviewer).map(({ pieces }) => pieces)
    return intoPasses(share, limits.characters).map((pieces, turn) => ({ reviewer, turn, pieces }))
  })
  // Every reviewer has a first pass before any has a second.
  const chosen = wanted.toSorted((a, b) => a.turn - b.turn).slice(0, limits.passes)
  const taken = new Set(chosen.flatMap(({ pieces }) => pieces))
  const outcomes = all.map(({ path, pieces }) => ({ path, reason: unreadIn(pieces, taken, limits) }))
  return {
    passes: chosen.map(({ reviewer, turn, pieces }) => ({
      reviewer,
      name: chosen.some((pass) => pass.reviewer === reviewer && pass.turn > 0)
        ? `${reviewer} ${turn + 1}`
        : reviewer,
      paths: [...new Set(pieces.map(({ path }) => path))],
      diff: pieces.map(({ text }) => text).join(BETWEEN_FILES),
    })),
    read: outcomes.filter(({ reason }) => !reason).map(({ path }) => path),
    unread: outcomes.flatMap(({ path, reason }) => (reason ? { path, reason } : [])),
  }
}
