import { formatBytes } from '../../schemas/bytes.ts'
import type { SyncState } from '../../schemas/live.ts'
import { logPath } from '../config/log.ts'
import { print, printJson } from '../config/output.ts'
import { dataHome } from '../config/paths.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { inSandbox, machineName } from '../config/settings.ts'
import { ago } from '../config/times.ts'
import { VERSION } from '../config/version.ts'
import { runningWatcher } from '../config/watcher-note.ts'
import { checkConfig } from '../doctor/config-check.ts'
import { ALL_POSTS, UNDELIVERED } from '../feed/filing.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { sizesOf } from '../history/sizes.ts'
import { hooksAreOff, placeOf } from '../project/place.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { sessionSizesOf, type SessionSizes } from '../sessions/sizes.ts'
import { expectedAddress, pageUrl } from '../site/address.ts'
import { UNREADABLE } from '../store/index/project-index.ts'
import { syncStates } from '../sync/state.ts'
import type { Arguments } from './arguments.ts'

function describeRemote({ remote, projects, syncedAt, problem }: SyncState): string {
  const holds = projects === 'all' ? 'every project' : counted(projects.length, 'project')
  const when = syncedAt ? `synced ${ago(Date.parse(syncedAt))}` : 'not synced yet'
  return `Remote:  ${remote} (${holds}, ${when})${problem ? `\n         Last attempt: ${oneLine(problem, 600)}` : ''}`
}

function describeKept({ sessions, transcriptBytes, edits, editBytes }: SessionSizes): string {
  return `Kept:    ${counted(sessions, 'session')} (${formatBytes(transcriptBytes)}), ${counted(edits, 'edit')} (${formatBytes(editBytes)})`
}

function sizeTable(heading: string, rows: readonly [bytes: number, what: string][]): string[] {
  const lines = rows.map(([bytes, what]) => `${formatBytes(bytes).padStart(9)}  ${what}`)
  return lines.length > 0 ? ['', heading, ...lines] : []
}

export async function run(args: Arguments): Promise<void> {
  const place = placeOf(process.cwd())
  const watcher = runningWatcher()
  const indexes = await openAllFeeds()
  const sizes = sizesOf(indexes)
  const projects = sizes.projects
    .map(({ index, bytes }) => ({
      id: index.project,
      posts: index.count(ALL_POSTS),
      bytes,
    }))
    .filter(({ posts, bytes }) => posts + bytes > 0)
  const status = {
    version: VERSION,
    home: dataHome(),
    machine: machineName(),
    url: pageUrl(watcher ?? expectedAddress()),
    running: watcher !== undefined,
    viewers: watcher?.tabs ?? 0,
    pid: watcher?.process.pid ?? null,
    posts: projects.reduce((sum, { posts }) => sum + posts, 0),
    queued: indexes.reduce((sum, index) => sum + index.marks(UNDELIVERED).length, 0),
    unreadable: indexes.flatMap((index) => index.marks(UNREADABLE)),
    project: place.projectId,
    hooks: !hooksAreOff(place),
    log: logPath(),
    bytes: sizes.bytes,
    projects,
    kept: sessionSizesOf(await openAllSessions()),
    largest: sizes.largest,
    remotes: syncStates(),
  }
  if (args.has('json')) return printJson(status)

  const stopped = inSandbox()
    ? 'cannot be seen from the sandbox'
    : 'not running; it starts when there is something to show'
  const config = checkConfig(process.cwd())
  const lines = [
    `Dailies ${VERSION} on ${status.machine}`,
    `Store:   ${status.home} (${counted(status.posts, 'post')}, ${formatBytes(status.bytes)} of files, ${counted(status.queued, 'note')} queued)`,
    describeKept(status.kept),
    `Page:    ${watcher ? `${status.url} (${counted(watcher.tabs, 'tab')}, process ${status.pid})` : stopped}`,
    `Project: ${oneLine(place.project)} (${place.projectId}), hooks ${status.hooks ? 'on' : 'off'}`,
    ...(config.state === 'failed' ? [`Config:  ${config.detail}`] : []),
    ...status.remotes.map(describeRemote),
    `Log:     ${status.log}`,
  ]
  const { unreadable } = status
  if (unreadable.length > 0)
    lines.push(
      `Skipped ${counted(unreadable.length, 'unreadable record')}; the log says why: ${oneLine(unreadable.join(' '), 200)}`,
    )
  lines.push(
    ...sizeTable(
      'Files by project:',
      projects.map(({ id, posts, bytes }) => [bytes, `${id} (${counted(posts, 'post')})`]),
    ),
    ...sizeTable(
      'Largest posts:',
      status.largest.map(({ id, title, bytes }) => [bytes, `${id}  ${oneLine(title, 60)}`]),
    ),
  )
  print(lines.join('\n'))
}
