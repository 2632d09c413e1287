// The sessions that are listed. A session's statements are fetched again only when they have changed.
import { createEffect, createMemo, createSignal, on, untrack } from 'solid-js'
import { createStore, reconcile } from 'solid-js/store'
import { type Verdict, VERDICTS } from '../../schemas/claims.ts'
import {
  type ClaimList,
  type ClaimSession,
  sessionOfStatement,
  type Statement,
} from '../../schemas/site-claims.ts'
import { lifetime } from '../media/lifetime.ts'
import { route } from '../route.ts'
import { loadData } from '../watcher/load-data.ts'
import { onStale, onWatcherMessage } from '../watcher/socket.ts'

const SESSIONS_PER_STEP = 12

export interface ListedSession extends ClaimSession {
  statements: Statement[]
}

export interface Listing extends Omit<ClaimList, 'sessions'> {
  sessions: ListedSession[]
  /** The filter that these were asked for with. */
  verdict?: Verdict
}

export interface Claims {
  listing: () => Listing | undefined
  failed: () => boolean
  reload: () => void
  showOlder: () => void
}

export const chosenVerdict = (): Verdict | undefined => VERDICTS.find((one) => one === route().verdict)

const lacksItsEdit = ({ findings }: Statement): boolean =>
  findings.some(({ evidence, recordedEdit }) => evidence.edit && !recordedEdit)

/** `around` is given each change to make, so that it can keep the reader's place. */
export function createClaims(around: (change: () => void) => void): Claims {
  const alive = lifetime()
  const [state, setState] = createStore<{ listing?: Listing }>({})
  const [failed, setFailed] = createSignal(false)
  const subject = createMemo(() => `${route().scope} ${chosenVerdict()}`)
  let known = new Map<string, Statement[]>()
  let limit = SESSIONS_PER_STEP
  let [isLoading, isStale] = [false, false]

  async function fetchListing(): Promise<Listing> {
    const [{ scope, claim = '' }, verdict] = [route(), chosenVerdict()]
    const query = new URLSearchParams({ verdict: verdict ?? '', claim })
    const list = await loadData(`claims/${scope}/${limit}`, String(query))
    const before = known
    known = new Map()
    const withStatements = async (session: ClaimSession): Promise<ListedSession> => {
      const { projectId, key, revision } = session
      const statements = before.get(revision) ?? (await loadData(`statements/${projectId}/${key}`))
      if (statements && !isStale) known.set(revision, statements)
      // The store changes what it is given.
      return { ...session, statements: structuredClone(statements ?? []) }
    }
    return { ...list, verdict, sessions: await Promise.all(list.sessions.map(withStatements)) }
  }

  async function load(): Promise<void> {
    isStale = true
    if (isLoading) return
    isLoading = true
    while (isStale && !alive.aborted) {
      isStale = false
      const asked = subject()
      const listing = await fetchListing().catch(console.warn)
      if (asked !== subject() || alive.aborted) continue
      setFailed(!listing)
      if (listing) around(() => setState(reconcile({ listing }, { key: 'key' })))
    }
    isLoading = false
  }

  const reload = (): void => void untrack(load)

  function reloadAll(): void {
    known.clear()
    reload()
  }

  createEffect(
    on(subject, () => {
      limit = SESSIONS_PER_STEP
      reload()
    }),
  )
  createEffect(() => {
    const wanted = sessionOfStatement(route().claim ?? '')
    if (wanted && untrack(() => state.listing?.sessions.every(({ key }) => key !== wanted))) reload()
  })
  onStale(reloadAll)
  onWatcherMessage(({ type }) => {
    if (type === 'claims') reload()
    if (type !== 'edits') return
    // An edit may be recorded after the claim that it made stale. Only the latest session is still at work.
    const [latest] = state.listing?.sessions ?? []
    if (latest?.statements.slice(0, 1).some(lacksItsEdit) && known.delete(latest.revision)) reload()
  })

  return {
    listing: () => state.listing,
    failed,
    reload: reloadAll,
    showOlder: () => {
      limit += SESSIONS_PER_STEP
      reload()
    },
  }
}
