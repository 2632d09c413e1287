// One round with one remote, under the store's lock: fetch what differs, settle it, and push.
import { randomHex } from '../config/digest.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { displayUrl } from '../config/git-urls.ts'
import { idsOfProject } from '../store/aliases.ts'
import { isAncestor, updateRefs } from '../store/git.ts'
import { partsOfRef, tipsUnder, type Tips } from '../store/refs.ts'
import { renewWriterId, writerId } from '../store/repository.ts'
import { Ledger } from './ledger.ts'
import { incomingRefOf, OWN_ROOTS, PEER_ROOTS, peerRefOf, settledRefOf, sharedRefOf } from './ref-names.ts'
import { carries, holdsProject, withJoinedIds, type Remote } from './remotes.ts'
import { settle } from './settle.ts'
import type { Connection } from '../store/call-git.ts'
import { fetchRefs, pushRefs, REMOTE_FAILED, type Update } from './transport.ts'

export interface Round {
  fetched: boolean
  pushed: boolean
  /** Another machine pushed in between, so another round is needed. */
  overtaken?: UserError
}

/** The remote's refs of sessions that were sent before their sync was turned off here. */
function sessionsLeft(remote: Remote, listed: Tips): string[] {
  const read = withJoinedIds(remote, idsOfProject)
  return Object.keys(listed).filter(
    (ref) => !carries(read, ref) && holdsProject(remote, partsOfRef(ref).project),
  )
}

async function fetchChanged(remote: Remote, listed: Tips, connection: Connection): Promise<boolean> {
  const [peers, ledger] = [tipsUnder(...PEER_ROOTS), new Ledger()]
  const read = withJoinedIds(remote, idsOfProject)
  // Ours bring nothing new, but another machine's removal may have rewritten them.
  const oursLeft = sessionsLeft(remote, listed).filter(
    (ref) => peerRefOf(remote.name, ref) in peers && partsOfRef(ref).writer === writerId(),
  )
  const moves: [string, string][] = []
  for (const [ref, remoteTip] of Object.entries(listed)) {
    const peerRef = peerRefOf(remote.name, ref)
    if (!carries(read, ref) && !oursLeft.includes(ref)) continue
    if (ledger.get(peerRef, peers[peerRef])?.remoteTip === remoteTip) continue
    ledger.forget(peerRef)
    if (peers[peerRef] !== remoteTip) moves.push([ref, incomingRefOf(peerRef)])
  }
  if (moves.length === 0) return false
  try {
    await fetchRefs(remote, moves, connection)
  } catch (error) {
    // What did arrive is of no use, and would keep the disk full.
    if (/No space left|quota/i.test(messageOf(error)))
      await (await import('../store/sweep.ts')).sweep([]).catch(() => {})
    throw error
  }
  return true
}

/** Another store writes under this ref's name, so this one is a copy of it or was restored. Both histories are kept. */
async function moveAside(ref: string, tip: string): Promise<string> {
  renewWriterId(partsOfRef(ref).writer)
  const renamed = ref.replace(/[^/]+$/, randomHex(10))
  // This fails if a post has come meanwhile, and the next sync tries again.
  await updateRefs([`create ${renamed} ${tip}`, `delete ${ref} ${tip}`])
  return renamed
}

/** An ordinary push leaves it to the remote to refuse what is no fast-forward. With `wary`, that is checked here. */
async function updatesFor(remote: Remote, listed: Tips, wary: boolean): Promise<Update[]> {
  const [own, peers, ledger] = [tipsUnder(...OWN_ROOTS), tipsUnder(...PEER_ROOTS), new Ledger()]
  const updates: Update[] = []
  const read = withJoinedIds(remote, idsOfProject)
  for (const ref of Object.keys({ ...own, ...listed }).filter((one) =>
    carries(one in own ? remote : read, one),
  )) {
    const peerRef = peerRefOf(remote.name, ref)
    const [tip, theirs] = [own[ref], ref in listed ? peers[peerRef] : undefined]
    const rewritten = ledger.get(peerRef, theirs)
    if (!tip) {
      if (theirs && rewritten && !rewritten.onlyHere)
        updates.push({ ref, tip: theirs, replaces: rewritten.remoteTip })
    } else if (theirs && (rewritten || wary) && !(await isAncestor(theirs, tip))) {
      updates.push({ ref: await moveAside(ref, tip), tip })
      if (rewritten && !rewritten.onlyHere) updates.push({ ref, tip: theirs, replaces: rewritten.remoteTip })
    } else if (rewritten || tip !== theirs) updates.push({ ref, tip, replaces: rewritten?.remoteTip })
  }
  return updates
}

/** Sessions that are no longer synced still lose what is removed, and nothing new goes with that. */
function removalsFromSessionsLeft(remote: Remote, listed: Tips): Update[] {
  const left = sessionsLeft(remote, listed)
  if (left.length === 0) return []
  const [peers, ledger] = [tipsUnder(...PEER_ROOTS), new Ledger()]
  return left.flatMap((ref) => {
    const peerRef = peerRefOf(remote.name, ref)
    const [tip, rewritten] = [peers[peerRef], ledger.get(peerRef, peers[peerRef])]
    // Where the remote has moved on, the ref's writer does this.
    const isOurs = tip && rewritten && !rewritten.onlyHere && rewritten.remoteTip === listed[ref]
    return isOurs ? { ref, tip, replaces: rewritten.remoteTip } : []
  })
}

/**
 * Another machine's ref goes last, after the tombstone that explains it. Each rewritten ref goes alone, since git's
 * search for shared history fails whole when one ref has none.
 */
function inPushes(updates: readonly Update[]): Update[][] {
  const own = tipsUnder(...OWN_ROOTS)
  const rewritten = updates
    .filter(({ replaces }) => replaces)
    .toSorted((a, b) => Number(b.ref in own) - Number(a.ref in own))
  return [updates.filter(({ replaces }) => !replaces), ...rewritten.map((one) => [one])].filter(
    (batch) => batch.length > 0,
  )
}

export async function exchange(
  remote: Remote,
  listed: Tips,
  wary: boolean,
  connection: Connection,
): Promise<Round> {
  const fetched = await fetchChanged(remote, listed, connection)
  const [stray] = await settle()
  const updates = [
    ...(await updatesFor(remote, listed, wary || fetched)),
    ...removalsFromSessionsLeft(remote, listed),
  ]
  for (const batch of inPushes(updates)) {
    const overtaken = await pushRefs(remote, batch, connection)
    if (overtaken) return { fetched, pushed: false, overtaken }
    const ledger = new Ledger()
    for (const { ref } of batch) ledger.forget(peerRefOf(remote.name, ref))
  }
  if (stray)
    throw new UserError(
      REMOTE_FAILED,
      `${displayUrl(remote.url)} has a ref that holds no commit which can be read. All else is in step. Delete it there: ${sharedRefOf(settledRefOf(stray))}`,
    )
  return { fetched, pushed: updates.length > 0 }
}
