import { syncUnlessWatched } from '../config/errands.ts'
import { messageOf } from '../config/errors.ts'
import { explain } from '../config/explain.ts'
import { log } from '../config/log.ts'
import { statePath } from '../config/paths.ts'
import { inTurn, isHeld, isWantedAgain, WHILE_ALIVE, withProcessLock } from '../config/process-lock.ts'
import { readAliases } from '../store/aliases.ts'
import { partsOfRef } from '../store/refs.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { hasConsent, noteConsent } from './consent.ts'
import { exchange } from './exchange.ts'
import { refuseIfMadePublic } from './public-remote.ts'
import { readStoreConfig, remotesIn, type Remote } from './remotes.ts'
import { keepStatesOf, stateOf, updateState } from './state.ts'
import type { Connection, Transfer } from '../store/call-git.ts'
import { listRemote } from './transport.ts'

const MAX_ROUNDS = 8
const PROGRESS_EVERY_MS = 1000
/** A remote that has failed for a while is asked less often, since hosts lock out repeated bad credentials. */
const MAX_PAUSE_MS = 2 * 60_000

export interface Outcome {
  remote: Remote
  fetched: boolean
  pushed: boolean
  problem?: string
}

const syncingPath = (): string => statePath('syncing')

/** Tells the page too, once a transfer has lasted long enough to matter. */
function withPageProgress(remote: Remote, connection: Connection): Connection {
  let toldAt = performance.now()
  const onProgress = (transfer: Transfer): void => {
    connection.onProgress?.(transfer)
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return
    toldAt = performance.now()
    updateState(remote, { transfer: { direction: transfer.direction, progress: transfer.progress } })
  }
  return { ...connection, onProgress }
}

async function syncWith(remote: Remote, connection: Connection): Promise<Outcome> {
  const outcome: Outcome = { remote, fetched: false, pushed: false }
  try {
    for (let round = 1; ; round++) {
      const aliases = readAliases().size
      // Outside the store's lock, so that a dead network does not hold up a removal.
      const listed = await listRemote(remote, connection)
      await refuseIfMadePublic(remote)
      const { fetched, pushed, overtaken } = await withStoreLock(() =>
        exchange(remote, listed, round > 1, withPageProgress(remote, connection)),
      )
      outcome.fetched ||= fetched
      outcome.pushed ||= pushed
      if (overtaken && round === MAX_ROUNDS) throw overtaken
      if (overtaken || readAliases().size > aliases) continue
      const offers = [...new Set(Object.keys(listed).map((ref) => partsOfRef(ref).project))]
      updateState(remote, {
        syncedAt: new Date().toISOString(),
        problem: undefined,
        failing: undefined,
        offers,
      })
      return outcome
    }
  } catch (error) {
    const words = explain(error)
    if (!words) log('sync', error)
    const problem = words ?? `Sync went wrong: ${messageOf(error)}. "dailies status" names the log.`
    const at = Date.now()
    updateState(remote, { problem, failing: { since: stateOf(remote)?.failing?.since ?? at, at } })
    return { ...outcome, problem }
  }
}

export function whileNotSyncing<T>(job: () => Promise<T>): Promise<T> {
  return withProcessLock(syncingPath(), WHILE_ALIVE, job)
}

export function isSyncing(): boolean {
  return isHeld(syncingPath(), WHILE_ALIVE)
}

/** At the user's word. One remote's failure does not keep the others from their turn. */
export async function syncByHand(connection: Connection): Promise<Outcome[]> {
  const all = await whileNotSyncing(async () => {
    const config = await readStoreConfig()
    const remotes = remotesIn(config)
    if (remotes.length > 0) noteConsent(config)
    keepStatesOf(remotes)
    const outcomes: Outcome[] = []
    for (const remote of remotes) outcomes.push(await syncWith(remote, connection))
    return outcomes
  })
  // One that was started meanwhile has left its turn to us.
  if (isWantedAgain(syncingPath())) syncUnlessWatched()
  return all
}

function isPaused(remote: Remote): boolean {
  const failing = stateOf(remote)?.failing
  const sinceLast = Date.now() - (failing?.at ?? 0)
  return (
    failing !== undefined &&
    sinceLast >= 0 &&
    sinceLast < Math.min(MAX_PAUSE_MS, (failing.at - failing.since) / 8)
  )
}

/** `now` ends a failing remote's pause. */
export function syncInBackground(now: boolean): Promise<void> {
  return inTurn(syncingPath(), async () => {
    const config = await readStoreConfig()
    const remotes = remotesIn(config)
    keepStatesOf(remotes)
    for (const remote of remotes) {
      if (!hasConsent(config))
        updateState(remote, {
          problem:
            'The store’s git settings have changed. Check them with "dailies git config --local --list", and run "dailies sync" once.',
        })
      else if (now || !isPaused(remote)) await syncWith(remote, {})
    }
  })
}
