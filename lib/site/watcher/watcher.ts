// The watcher's life: it starts when there is something to show, and leaves when nobody looks.
import { createServer } from 'node:http'
import { followInstall, type InstallChange } from '../../config/install.ts'
import { log } from '../../config/log.ts'
import { statePath } from '../../config/paths.ts'
import { withProcessLock } from '../../config/process-lock.ts'
import { ENDING_SIGNALS, markProcess } from '../../config/processes.ts'
import { VERSION } from '../../config/version.ts'
import {
  announceWatcher,
  lastWatcherNote,
  runningWatcher,
  withdrawWatcher,
  writeWatcherNote,
  type WatcherNote,
} from '../../config/watcher-note.ts'
import { openAllFeeds } from '../../feed/queries.ts'
import { reconcile } from '../../handoff/routing.ts'
import { holderOf, isAlive, readSession } from '../../handoff/sessions.ts'
import { reviewsInProgress } from '../../review/record/progress-file.ts'
import { ensureStore } from '../../store/repository.ts'
import { syncStates } from '../../sync/state.ts'
import { storeToken } from '../access.ts'
import type { Address } from '../address.ts'
import { allowOpeningAgain } from '../browser.ts'
import { Derivations } from '../derived.ts'
import { EditData } from '../edits/edit-data.ts'
import { SiteData } from '../site-data.ts'
import { editFolder, signedAddresses } from './addresses.ts'
import { BackgroundWork } from './background-work.ts'
import { Changes } from './changes.ts'
import { createGuard } from './guard.ts'
import { createRequestListener, type Site } from './http.ts'
import { listen } from './listen.ts'
import { Tabs } from './tabs.ts'

const START_STALE_MS = 20_000
const CHECK_MS = 1000
/** How long a tab takes to come back after a reload, and after a restart of the watcher. */
const RELOAD_MS = 1500
const RECONNECT_MS = 4000

export interface Watcher {
  address: Address
  /**
   * Resolves once it has stopped: on a signal, when its store is gone, after `idleMs` without a tab, or
   * for a change to the install, which it gives. It could not load the rest of its code, or be stopped, after one.
   */
  run(idleMs: number): Promise<InstallChange | undefined>
}

function isStillAnnounced(): boolean {
  return runningWatcher()?.process.pid === process.pid
}

async function someoneAwaitsAnAnswer(data: SiteData): Promise<boolean> {
  return [...(await data.askingSessions())].some((session) => isAlive(readSession(holderOf(session))))
}

async function untilUnwanted(
  idleMs: number,
  data: SiteData,
  idleSince: () => number | undefined,
): Promise<InstallChange | undefined> {
  const installChange = followInstall()
  let signalled = false
  let wake = (): void => {}
  for (const signal of ENDING_SIGNALS) {
    process.once(signal, () => {
      signalled = true
      wake()
    })
  }
  const isIdle = (): boolean => performance.now() - (idleSince() ?? Infinity) >= idleMs
  while (!signalled && isStillAnnounced()) {
    if (isIdle() && !(await someoneAwaitsAnAnswer(data)) && isIdle()) break
    const change = installChange()
    if (change) return change
    await new Promise<void>((resolve) => setTimeout((wake = resolve), CHECK_MS))
  }
  return undefined
}

async function start(wanted: Partial<Address>): Promise<Watcher> {
  const server = createServer()
  const address = await listen(server, wanted)
  const token = storeToken()
  const site: Site = {
    token,
    data: new SiteData(
      signedAddresses(token),
      new EditData((...edit) => editFolder(token, ...edit)),
      reviewsInProgress,
    ),
    derivations: new Derivations(),
    refusal: createGuard(address.host),
  }
  const tabExpectedUntil = lastWatcherNote()?.tabs ? Date.now() + RECONNECT_MS : 0
  const note: WatcherNote = {
    process: markProcess(),
    version: VERSION,
    ...address,
    tabs: 0,
    tabExpectedUntil,
  }
  let lastUse = performance.now()

  const tabs = new Tabs(site, (count) => {
    lastUse = performance.now()
    try {
      writeWatcherNote({ ...note, tabs: count, tabExpectedUntil: Date.now() + RELOAD_MS })
      if (count > 0) allowOpeningAgain()
    } catch (error) {
      log('counting tabs', error)
    }
  })
  server.on('request', createRequestListener(site))
  server.on('upgrade', (request, connection, head) => tabs.upgrade(request, connection, head))
  const work = new BackgroundWork(
    () => tabs.tell({ type: 'sync', remotes: syncStates() }),
    () => tabs.tell({ type: 'issues' }),
  )
  const changes = new Changes(site.data, tabs, (isOurs) => {
    // A busy teammate must not keep the watcher up for ever.
    if (isOurs) lastUse = performance.now()
    work.noticeCommit()
  })
  allowOpeningAgain()
  writeWatcherNote(note)
  announceWatcher()

  const run: Watcher['run'] = async (idleMs) => {
    void changes.ready()
    work.start()
    openAllFeeds()
      .then((indexes) => indexes.forEach(reconcile))
      .catch((error: unknown) => log('refilling inboxes', error))
    const change = await untilUnwanted(idleMs, site.data, () => (tabs.count > 0 ? undefined : lastUse))
    server.close()
    if (isStillAnnounced()) withdrawWatcher()
    await tabs.close()
    await changes.close()
    await work.close()
    await site.derivations.stop()
    return change
  }
  return { address, run }
}

/** Undefined when the store has a watcher already. */
export function startWatcher(wanted: Partial<Address> = {}): Promise<Watcher | undefined> {
  ensureStore()
  return withProcessLock(statePath('watcher-starting'), START_STALE_MS, async () =>
    runningWatcher() ? undefined : start(wanted),
  )
}
