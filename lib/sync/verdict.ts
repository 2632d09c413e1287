// Which of a project's tombstones count here, and which count everywhere. The rules are in docs/sync.md.
import type { Removal } from '../../schemas/records.ts'
import { addTo } from '../config/collections.ts'
import { authorOf, type Commit } from '../store/commits.ts'
import { folderFinder, readFolder } from '../store/difference.ts'
import { isOwnRef } from '../store/refs.ts'
import { authorName } from '../store/repository.ts'
import { isTombstone, type Doomed } from '../store/rewrite/doomed.ts'
import { declinedRemovals, trustedAuthors } from '../store/trust.ts'
import { remoteOfRef } from './ref-names.ts'
import type { Targets } from './tombstones.ts'

/** Each ref's commits, oldest first. */
export type Lines = Map<string, Commit[]>

interface Tombstone {
  removal: Removal
  /** As git has it, which is how the authors of purged records are still known. */
  signer: string
  isOurs: boolean
  remotes: Set<string | undefined>
}

interface Origin {
  author: string
  isOurs: boolean
  /** Another ref has it under another author, as when two people import one store. */
  isDisputed: boolean
}

export interface Verdict {
  doomed: Doomed
  /** Whether every machine that shares the remote can work out for itself that this record's part goes. */
  countsAt(remote: string | undefined, id: string): boolean
  /** The user's own records that a trusted author has removed, by the name they were written under. */
  toEndorse: Map<string, Required<Targets>>
  /** All that any tombstone names, whether it counts or not. */
  named: { removed: string[]; pruned: string[] }
}

async function tombstonesIn(lines: Lines): Promise<Tombstone[]> {
  const tombstones = new Map<string, Tombstone>()
  for (const [ref, line] of lines) {
    const find = folderFinder(ref, line.at(-1)?.oid)
    for (const commit of line) {
      const folder = commit.record && isTombstone(commit.record) ? await find(commit.record) : undefined
      if (!folder) continue
      const decoded = tombstones.has(folder.tree) ? undefined : (await readFolder(folder)).decoded
      if (decoded?.status === 'read' && decoded.record.kind === 'removal')
        tombstones.set(folder.tree, {
          removal: decoded.record,
          signer: authorOf(commit),
          isOurs: false,
          remotes: new Set(),
        })
      const tombstone = tombstones.get(folder.tree)
      if (tombstone) tombstone.isOurs ||= isOwnRef(ref)
      tombstone?.remotes.add(remoteOfRef(ref))
    }
  }
  return [...tombstones.values()]
}

/** Our own refs have the last word, so that a fetched commit cannot claim one of our records. */
function originsOf(ids: ReadonlySet<string>, lines: Lines): Map<string, Origin> {
  const origins = new Map<string, Origin>()
  for (const [ref, line] of lines) {
    for (const commit of line) {
      if (!commit.record || !ids.has(commit.record)) continue
      const [known, author] = [origins.get(commit.record), authorOf(commit)]
      const isDisputed = known !== undefined && (known.isDisputed || known.author !== author)
      origins.set(commit.record, {
        ...(known && !isOwnRef(ref) ? known : { author, isOurs: isOwnRef(ref) }),
        isDisputed,
      })
    }
  }
  return origins
}

/** One tombstone's word on one record. Without `entries`, the whole of it is to go. */
interface Claim {
  tombstone: Tombstone
  entries?: string[]
}

function claimsOf(tombstones: readonly Tombstone[]): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>()
  for (const tombstone of tombstones) {
    const { records, files = [] } = tombstone.removal
    for (const { record, entries } of [
      ...records.map((id) => ({ record: id, entries: undefined })),
      ...files,
    ]) {
      // A tombstone stays for ever, or a stale machine would bring back what it names.
      if (!isTombstone(record)) addTo(claims, record, { tombstone, entries })
    }
  }
  return claims
}

function partOf(claims: readonly Claim[]): 'whole' | Set<string> {
  return claims.some(({ entries }) => !entries)
    ? 'whole'
    : new Set(claims.flatMap(({ entries = [] }) => entries))
}

function covers(claims: readonly Claim[], part: 'whole' | Set<string>): boolean {
  const covered = partOf(claims)
  return covered === 'whole' || (part !== 'whole' && covered.size === part.size)
}

export async function judge(lines: Lines): Promise<Verdict> {
  const claims = claimsOf(await tombstonesIn(lines))
  const origins = originsOf(new Set(claims.keys()), lines)
  const [trusted, declined] = [trustedAuthors(), declinedRemovals()]
  const isTrusted = ({ isOurs: own, removal }: Tombstone): boolean =>
    own || (trusted.has(removal.author) && !declined.includes(removal.id))
  const doomed: Doomed = new Map()
  const byItsAuthor = new Map<string, Claim[]>()
  const toEndorse: Verdict['toEndorse'] = new Map()

  for (const [id, all] of claims) {
    const origin = origins.get(id)
    const own = all.filter(({ tombstone }) => tombstone.signer === origin?.author)
    const counting = all.filter((claim) => own.includes(claim) || isTrusted(claim.tombstone))
    if (counting.length === 0) continue
    const part = partOf(counting)
    doomed.set(id, part)
    if (!origin?.isDisputed) byItsAuthor.set(id, own)
    if (!origin || covers(own, part) || !(origin.isOurs || origin.author === authorName())) continue
    const targets = toEndorse.get(origin.author) ?? { records: [], files: [] }
    toEndorse.set(origin.author, targets)
    if (part === 'whole') targets.records.push(id)
    else targets.files.push({ record: id, entries: [...part] })
  }

  const roots = new Map<string, string>()
  for (const line of lines.values()) {
    for (const { record, about } of line) {
      if (record && about && doomed.get(about) === 'whole' && !isTombstone(record)) roots.set(record, about)
    }
  }
  for (const record of roots.keys()) doomed.set(record, 'whole')

  const countsAt = (remote: string | undefined, id: string): boolean => {
    const root = roots.get(id) ?? id
    const known = byItsAuthor
      .get(root)
      ?.filter(({ tombstone }) => tombstone.isOurs || tombstone.remotes.has(remote))
    return covers(known ?? [], doomed.get(root) ?? 'whole')
  }
  const namedWith = (whole: boolean): string[] =>
    [...claims].flatMap(([id, all]) => (all.some(({ entries }) => !entries) === whole ? [id] : []))
  return { doomed, countsAt, toEndorse, named: { removed: namedWith(true), pruned: namedWith(false) } }
}
