import { rmSync } from 'node:fs'
import { constants, setPriority } from 'node:os'
import { type BackgroundTask, startInBackground } from '../config/background.ts'
import { syncsByItself, syncUnlessWatched } from '../config/errands.ts'
import { messageOf, tolerating } from '../config/errors.ts'
import { explain } from '../config/explain.ts'
import { log } from '../config/log.ts'
import { dataHome, statePath } from '../config/paths.ts'
import { replaceFile } from '../config/private-files.ts'
import { inTurn } from '../config/process-lock.ts'
import { idleTimeoutMs } from '../config/settings.ts'
import { runningWatcher, withdrawWatcher } from '../config/watcher-note.ts'
import { failurePath } from '../site/control.ts'
import type { Arguments } from './arguments.ts'

async function watch(throwawayHome?: string): Promise<void> {
  try {
    const idleMs = idleTimeoutMs()
    const { startWatcher } = await import('../site/watcher/watcher.ts')
    const change = await (await startWatcher())?.run(idleMs)
    if (change === 'rebuilt' && !throwawayHome) startInBackground('watcher')
  } catch (error) {
    // Or every prompt would try again.
    if (!runningWatcher()) withdrawWatcher()
    replaceFile(failurePath(), explain(error) ?? messageOf(error))
    throw error
  }
  if (throwawayHome === dataHome()) rmSync(throwawayHome, { recursive: true, force: true })
}

/** Git inherits it. */
function lowerPriority(): void {
  tolerating(['ERR_SYSTEM_ERROR'], () => setPriority(constants.priority.PRIORITY_BELOW_NORMAL))
}

async function keepUp(): Promise<void> {
  lowerPriority()
  await inTurn(statePath('keeping-up'), (await import('../sync/upkeep.ts')).keepUp)
}

const TASKS: Record<BackgroundTask, (...operands: string[]) => Promise<void>> = {
  watcher: watch,
  index: async () => (await import('../import/indexing.ts')).indexProjectsAsNamed(),
  picture: async (input = '', output = '', width) =>
    (await import('../media/sharp-picture.ts')).writePicture(input, output, Number(width)),
  receipts: async () => {
    await (await import('../handoff/commit-receipts.ts')).commitReceipts()
    syncUnlessWatched()
  },
  sync: async (now) => {
    if (now || syncsByItself()) await (await import('../sync/sync.ts')).syncInBackground(now !== undefined)
    if ((await import('../sync/upkeep.ts')).packingIsDue()) await keepUp()
  },
  upkeep: async () => {
    await keepUp()
    syncUnlessWatched()
  },
  issue: async (projectId = '', key = '') => {
    await (await import('../issues/refresh.ts')).refreshInBackground(projectId, key)
    syncUnlessWatched()
  },
  claims: async () => {
    lowerPriority()
    await (await import('../claims/kept/catch-up.ts')).catchUpClaims()
  },
  question: async () => {
    const [{ present }, { stopWatcher }] = [
      await import('../site/present.ts'),
      await import('../site/control.ts'),
    ]
    await (await import('../review/fix/sheet-keeper.ts')).keepSheet({ present, stopWatcher })
  },
  worktrees: async () => (await import('../review/scope/workspace.ts')).clearAbandonedWorktrees(),
  expire: async () => {
    const { eraseOldCopies } = await import('../sessions/kept/review-fixes.ts')
    const { eraseOldRuns } = await import('../stages/journal.ts')
    for (const kind of ['review', 'reel']) eraseOldRuns(kind)
    eraseOldCopies()
  },
  open: async (post = '') => (await import('../site/browser.ts')).openUnlessTabReturns(post),
}

export async function run(args: Arguments): Promise<number> {
  const [task = '', ...operands] = args.positionals
  if (!Object.hasOwn(TASKS, task)) throw args.misuse('There is no such task')
  process.on('uncaughtExceptionMonitor', (error) => log(task, error))
  try {
    await TASKS[task as BackgroundTask](...operands)
    return 0
  } catch (error) {
    log(task, error)
    return 1
  }
}
