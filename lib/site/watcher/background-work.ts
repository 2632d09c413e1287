// The watcher is the one process that stays, so it starts sync and packing. Each runs as a process of its own.
import { watch, type FSWatcher } from 'chokidar'
import { startInBackground } from '../../config/background.ts'
import { finishRemovalSoon, remoteStatesPath, syncsByItself } from '../../config/errands.ts'
import { log } from '../../config/log.ts'
import { cachePath } from '../../config/paths.ts'
import { listFolder, makeFolder } from '../../config/private-files.ts'
import { syncIntervalMs } from '../../config/settings.ts'
import { attemptsPath } from '../../issues/state.ts'
import { runsWithKeptFiles } from '../../sessions/kept/review-fixes.ts'
import { REF_ROOT, sameTips, tipsUnder } from '../../store/refs.ts'
import { packingIsDue } from '../../sync/upkeep.ts'

/** Gathers a burst of commits into one push, and lets the post be painted first. */
const AFTER_COMMIT_MS = 300
const PACKING_PAUSE_MS = 60_000

/** Background processes leave word of how they fared in such a folder. */
function follow(folder: string, onChange: () => void): FSWatcher {
  makeFolder(folder)
  const files = watch(folder, { ignoreInitial: true, ignored: /\/tmp_obj_[^/]*$/, atomic: false })
  files.on('error', (error) => log(`watching ${folder}`, error))
  // chokidar reports one change in 50 ms, so the last of a burst is looked for again.
  return files.on('all', () => setTimeout(onChange, 75).unref())
}

export class BackgroundWork {
  private readonly states: FSWatcher[]
  private readonly interval?: NodeJS.Timeout
  private due?: NodeJS.Timeout
  private sent = tipsUnder(REF_ROOT)
  private packedAt = -Infinity

  constructor(onSyncState: () => void, onIssueFetch: () => void) {
    this.states = [follow(remoteStatesPath(), onSyncState), follow(attemptsPath(), onIssueFetch)]
    const everyMs = syncIntervalMs()
    if (everyMs) this.interval = setInterval(() => this.sync(), everyMs)
  }

  start(): void {
    finishRemovalSoon()
    // What runs keep has a time limit, which must hold even if no other run follows.
    if (runsWithKeptFiles().length + listFolder(cachePath('runs')).length > 0) startInBackground('expire')
    this.sync()
  }

  noticeCommit(): void {
    this.due ??= setTimeout(() => this.followCommits(), AFTER_COMMIT_MS)
  }

  async close(): Promise<void> {
    clearInterval(this.interval)
    clearTimeout(this.due)
    this.sendCommits()
    await Promise.all(this.states.map((files) => files.close()))
  }

  private followCommits(): void {
    this.due = undefined
    this.sendCommits()
    if (performance.now() - this.packedAt < PACKING_PAUSE_MS || !packingIsDue()) return
    this.packedAt = performance.now()
    startInBackground('upkeep')
  }

  private sendCommits(): void {
    if (syncsByItself() && !sameTips(this.sent, tipsUnder(REF_ROOT))) this.sync()
  }

  private sync(): void {
    if (!syncsByItself()) return
    this.sent = tipsUnder(REF_ROOT)
    startInBackground('sync')
  }
}
