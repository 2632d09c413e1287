// A session as the requests that led to changes.
import { basename, isAbsolute, relative } from 'node:path'
import { keyOf } from '../../feed/reel-keys.ts'
import type { FileEdit, SessionEvent } from '../../sessions/model/events.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { redactText } from '../../sessions/redact/text.ts'
import { withoutCommonIndent } from '../diff-lines.ts'
import type { TaskStory } from '../material.ts'

/** A prompt with fewer characters, such as "yes, go on", continues the request before it. */
const SHORTEST_REQUEST = 20
const KEPT_CHARACTERS = 2000
const DIFF_LINES = 10
/** As git reports it. */
const COMMITTED = /^\[[^\]\n]+ [0-9a-f]{7,}\] (.{1,200})$/m
const SIDE_FILE = /(?:^|[/._-])(?:tests?|specs?|snap|lock)(?:[/._-]|$)|\.(?:md|txt|json)$/i

interface Task {
  request: string
  report: string
  commit?: string
  branch?: string
  began: number
  edited: number
  ended: number
  files: Map<string, TaskStory['files'][number]>
  excerpt?: { path: string; lines: string[]; merit: number }
}

/** Undefined for a file outside the project, such as a plan or a scratch file. */
function pathInProject(path: string, cwd: string | undefined): string | undefined {
  if (!isAbsolute(path)) return path
  const inside = cwd ? relative(cwd, path) : basename(path)
  return inside.split('/')[0] === '..' ? undefined : inside
}

/** Whole lines or words only: half of a secret would no longer look like one. */
function startOf(text: string): string {
  return redactText(text.length > KEPT_CHARACTERS ? text.slice(0, KEPT_CHARACTERS).replace(/\S*$/, '') : text)
}

function addEdit(task: Task, path: string, { hunks }: FileEdit): void {
  const file = task.files.get(path) ?? { path, added: 0, removed: 0 }
  task.files.set(path, file)
  for (const { lines } of hunks) {
    file.added += lines.filter((line) => line.startsWith('+')).length
    file.removed += lines.filter((line) => line.startsWith('-')).length
    const first = lines.findIndex((line) => /^[+-].*\S/.test(line))
    if (first < 0 || isSecretFile(path)) continue
    const shown = lines.slice(Math.max(0, first - 1)).slice(0, DIFF_LINES)
    // New logic says more than imports, or than its tests.
    const merit =
      shown.filter((line) => /^\+\W*\w.*[=({]/.test(line)).length + (SIDE_FILE.test(path) ? 0 : DIFF_LINES)
    if (merit > (task.excerpt?.merit ?? -1)) task.excerpt = { path, lines: shown, merit }
  }
}

function storyOf(session: string, task: Task): TaskStory {
  const { request, report, commit, branch, began, edited, ended, files, excerpt } = task
  return {
    kind: 'task',
    source: session,
    at: began,
    // The same whether it is read from the store or from a checkpoint. One that has gone on since is new.
    key: keyOf(session, began, edited),
    covers: [],
    title: startOf(request),
    tag: branch,
    report: startOf(report),
    commit,
    edited,
    ended,
    files: [...files.values()].toSorted((a, b) => b.added + b.removed - a.added - a.removed),
    diff: excerpt && {
      path: excerpt.path,
      lines: redactText(withoutCommonIndent(excerpt.lines).join('\n')).split('\n'),
    },
  }
}

/** `usualTime` is for a transcript that has no times. */
export async function tasksIn(
  session: string,
  events: AsyncIterable<SessionEvent>,
  usualTime: number,
): Promise<TaskStory[]> {
  const tasks: Task[] = []
  let [cwd, branch]: (string | undefined)[] = []
  let time = usualTime
  for await (const event of events) {
    time = Date.parse(event.time ?? '') || time
    const task = tasks.at(-1)
    if (event.kind === 'setting') [cwd, branch] = [cwd ?? event.cwd, event.branch]
    else if (event.kind === 'prompt' && !event.subagent) {
      if (task && event.text.trim().length < SHORTEST_REQUEST) continue
      if (task?.files.size === 0) tasks.pop()
      const times = { began: time, edited: time, ended: time }
      tasks.push({ request: event.text, report: '', branch, ...times, files: new Map() })
    } else if (task && event.kind === 'message' && !event.subagent) {
      task.report = event.text
      task.ended = time
    } else if (
      task &&
      task.files.size > 0 &&
      event.kind === 'result' &&
      event.call?.command?.includes('commit')
    ) {
      task.commit ??= COMMITTED.exec(event.output)?.[1]
    } else if (task && event.kind === 'edit') {
      const path = pathInProject(event.movedTo ?? event.path, cwd)
      if (!path) continue
      addEdit(task, path, event)
      // What was said before an edit is a plan, and no report.
      Object.assign(task, { report: '', edited: time, ended: time })
    }
  }
  return tasks.filter(({ files }) => files.size > 0).map((task) => storyOf(session, task))
}
