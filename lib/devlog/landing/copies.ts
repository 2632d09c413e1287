// Work that reached the main branch under other hashes: by a rebase, a cherry-pick or a squash, here or on the web.
import { ancestorsIn, type Commit } from '../../project/commits.ts'
import { likeness, netChanges, together, type NetChange } from './net-change.ts'

/** A host's clock may be behind this machine's. */
export const CLOCK_SLACK_S = 3600
const MOST_CANDIDATES = 2000

export interface Copy {
  landed: Commit
  /** The last of the originals. */
  tip: Commit
  originals: Commit[]
}

export interface CopySearch {
  root: string
  /** What is in no main branch, by hash, merges too. */
  pending: ReadonlyMap<string, Commit>
  /** Those of them that were made here. */
  made: readonly Commit[]
  /** Those of them that are known to have landed. */
  settled: ReadonlySet<string>
  /** New on the main branch, newest first. */
  arrived: readonly Commit[]
}

/** What a rebase keeps of a commit. */
function authorship({ authorEmail, authoredAt, subject }: Commit): string {
  return `${authorEmail} ${authoredAt} ${subject}`
}

function isNamedIn({ subject, body }: Commit, originals: readonly Commit[]): boolean {
  const lines = new Set(
    [subject, ...body.split('\n')].map((line) => line.replace(/^[\s*-]+|\([#!]\d+\)\s*$/g, '').trim()),
  )
  return originals.some((original) => lines.has(original.subject))
}

function isByTheSame(landed: Commit, { authorEmail, authorName }: Commit): boolean {
  return (
    landed.authorEmail === authorEmail ||
    landed.authorName === authorName ||
    landed.body.toLowerCase().includes(`<${authorEmail}>`)
  )
}

/** Above 0 when `landed` is these commits. A conflict or a reviewer's touch leaves the lines less alike, so then the message must agree. */
function fit({ landed, tip, originals }: Copy, changes: ReadonlyMap<string, NetChange>): number {
  const work = together(originals.map(({ sha }) => changes.get(sha)))
  const { ofWork, ofOther, lines, sameFiles } = likeness(work, changes.get(landed.sha) ?? new Map())
  const alike = Math.min(ofWork, ofOther)
  const isNamed = isNamedIn(landed, originals)
  const isSameAuthor = isByTheSame(landed, tip)
  // Two different changes to one line have half in common: the line that went.
  const fits =
    alike === 1 ||
    (alike >= 0.8 && lines >= 5) ||
    (ofWork > 0.5 && isNamed) ||
    (alike > 0.5 && isSameAuthor) ||
    (sameFiles && isNamed && isSameAuthor) ||
    (landed.body.includes(tip.sha) && !landed.body.includes(`reverts commit ${tip.sha}`))
  // Of two equal fits, the longer is the branch and the shorter only its start.
  return fits ? 1 + alike + originals.length / 1e6 : 0
}

function squashes(search: CopySearch, settled: Set<string>, others: readonly Commit[]): Copy[] {
  const { root, pending, made } = search
  const chainOf = (tip: Commit): Commit[] =>
    [...ancestorsIn(pending, tip.sha)].filter(({ sha, parents }) => parents.length < 2 && !settled.has(sha))
  const tips = made.filter(({ sha }) => !settled.has(sha))
  const earliest = Math.min(...tips.map(({ authoredAt }) => authoredAt)) - CLOCK_SLACK_S
  const later = others.filter(({ committedAt }) => committedAt >= earliest).slice(0, MOST_CANDIDATES)
  if (later.length === 0) return []

  const open = [...new Set(tips.flatMap(chainOf))].map(({ sha }) => sha)
  if (open.length === 0) return []
  const changes = netChanges(
    root,
    open,
    later.map(({ sha }) => sha),
  )
  const filesOf = ({ sha }: Commit): string[] => [...(changes.get(sha)?.keys() ?? [])]
  const candidates = later.filter(({ sha }) => changes.has(sha))
  return candidates.toReversed().flatMap((landed) => {
    const own = new Set(filesOf(landed))
    const [best] = tips
      .filter((tip) => !settled.has(tip.sha) && tip.authoredAt <= landed.committedAt + CLOCK_SLACK_S)
      .flatMap((tip) => [[tip], chainOf(tip)].map((originals) => ({ landed, tip, originals })))
      .filter(({ originals }) => originals.flatMap(filesOf).some((file) => own.has(file)))
      .map((copy) => ({ copy, score: fit(copy, changes) }))
      .toSorted((a, b) => b.score - a.score)
    if (!best?.score) return []
    for (const { sha } of best.copy.originals) settled.add(sha)
    return best.copy
  })
}

export function findCopies(search: CopySearch): Copy[] {
  const arrived = search.arrived.filter(({ parents }) => parents.length < 2)
  const byAuthorship = new Map(arrived.map((commit) => [authorship(commit), commit]))
  const rebased = search.made.flatMap((tip) => {
    const landed = search.settled.has(tip.sha) ? undefined : byAuthorship.get(authorship(tip))
    return landed ? [{ landed, tip, originals: [tip] }] : []
  })
  // A squash keeps the authorship of its first commit when a rebase made it, so the lines have the first word.
  const squashed = squashes(search, new Set(search.settled), arrived)
  const found = new Set(squashed.flatMap(({ originals }) => originals))
  return [...squashed, ...rebased.filter(({ tip }) => !found.has(tip))]
}
