import { logPath } from '../config/log.ts'
import { print, printJson } from '../config/output.ts'
import { dataHome } from '../config/paths.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { inSandbox, machineName } from '../config/settings.ts'
import { VERSION } from '../config/version.ts'
import { runningWatcher } from '../config/watcher-note.ts'
import { ALL_POSTS, UNDELIVERED } from '../feed/filing.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { hooksAreOff, placeOf } from '../project/place.ts'
import { expectedAddress, pageUrl } from '../site/address.ts'
import { UNREADABLE } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'

export async function run(args: Arguments): Promise<void> {
  const place = placeOf(process.cwd())
  const watcher = runningWatcher()
  const indexes = await openAllFeeds()
  const status = {
    version: VERSION,
    home: dataHome(),
    machine: machineName(),
    url: pageUrl(watcher ?? expectedAddress()),
    running: watcher !== undefined,
    viewers: watcher?.tabs ?? 0,
    pid: watcher?.process.pid ?? null,
    posts: indexes.reduce((sum, index) => sum + index.count(ALL_POSTS), 0),
    queued: indexes.reduce((sum, index) => sum + index.marks(UNDELIVERED).length, 0),
    unreadable: indexes.flatMap((index) => index.marks(UNREADABLE)),
    project: place.projectId,
    hooks: !hooksAreOff(place),
    log: logPath(),
  }
  if (args.has('json')) return printJson(status)

  const stopped = inSandbox()
    ? 'cannot be seen from the sandbox'
    : 'not running; it starts when there is something to show'
  const lines = [
    `Dailies ${VERSION} on ${status.machine}`,
    `Store:   ${status.home} (${counted(status.posts, 'post')}, ${counted(status.queued, 'note')} queued)`,
    `Page:    ${watcher ? `${status.url} (${counted(watcher.tabs, 'tab')}, process ${status.pid})` : stopped}`,
    `Project: ${oneLine(place.project)} (${place.projectId}), hooks ${status.hooks ? 'on' : 'off'}`,
    `Log:     ${status.log}`,
  ]
  const { unreadable } = status
  if (unreadable.length > 0)
    lines.push(
      `Skipped ${counted(unreadable.length, 'unreadable record')}; the log says why: ${oneLine(unreadable.join(' '), 200)}`,
    )
  print(lines.join('\n'))
}
