import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { ago } from '../config/times.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { ALL_SESSIONS } from '../sessions/kept/filing.ts'
import { isReviewSession } from '../sessions/kept/reviews.ts'
import { searchSessions, type StoredSession } from '../sessions/kept/sessions.ts'
import { newestFirst } from '../store/index/project-index.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { sayNothingListed } from './nothing-listed.ts'
import { periodOf } from './period.ts'
import { openSessionsHere, openSessionsOf } from './sessions-find.ts'

const DEFAULT_LIMIT = 20
/** Each ends a group of a UUID. Codex's begin with the time, so sessions of one minute share the first. */
const SHORT_ID_LENGTHS = [8, 13, 18]

function shortId(id: string, allIds: readonly string[]): string {
  if (isReviewSession(id)) return id
  const starts = SHORT_ID_LENGTHS.map((length) => id.slice(0, length))
  return starts.find((start) => !allIds.some((other) => other !== id && other.startsWith(start))) ?? id
}

function sessionJson({ root, projectId, lane, issue, updated, firstPrompt, label }: StoredSession): object {
  const { session: id, client, project, author, machine, time: started } = root
  const labelled = { label: label?.outcome, labelNote: label?.text || undefined }
  return {
    id,
    client,
    project,
    projectId,
    lane,
    issue,
    author,
    machine,
    started,
    updated,
    firstPrompt,
    ...labelled,
  }
}

function describe({ root, lane, updated, firstPrompt, label }: StoredSession, withProject: boolean): string {
  const facts = [oneLine(withProject ? `${root.project}/${lane}` : lane), root.client, label?.outcome]
  const title = oneLine(firstPrompt ?? '', 70) || 'No prompt'
  return `${ago(Date.parse(updated)).padEnd(10)}  ${title} (${facts.filter(Boolean).join(', ')})`
}

async function nothingFound(args: Arguments, isNarrowed: boolean): Promise<string> {
  const [all, [firstWord = '']] = [args.has('all'), args.positionals]
  const where = all ? 'yet' : 'in this project. --all lists the others'
  if (!isNarrowed) return `No session has been kept ${where}. "dailies devlog sweep" takes in earlier ones.`
  const { resembles } = await import('../config/near-miss.ts')
  const guess = resembles(firstWord, 'export') ? '\nDid you mean "dailies sessions export"?' : ''
  return `No session matches.${all ? '' : ' --all searches every project.'}${guess}`
}

async function list(args: Arguments): Promise<void> {
  args.refuseStray(['transcript', 'to'], '"sessions export"')
  args.refuseBoth('all', 'project')
  const [all, limit] = [args.has('all'), args.limit() ?? DEFAULT_LIMIT]
  const [{ since, until }, project] = [periodOf(args), args.get('project')]
  const query = [...args.positionals, ...args.all(AFTER_DASHES)].join(' ')
  const indexes = all
    ? await openAllSessions()
    : project === undefined
      ? [await openSessionsHere()]
      : await openSessionsOf(project)
  const found: StoredSession[] = []
  for (const stored of limit > 0 ? searchSessions(indexes, query) : []) {
    if (Date.parse(stored.updated) < since) break
    if (Date.parse(stored.root.time) < until && found.push(stored) === limit) break
  }
  if (args.has('json')) return printJson(found.map(sessionJson))
  if (found.length === 0)
    return sayNothingListed(args, await nothingFound(args, query !== '' || since > 0 || args.has('until')))
  const allIds = Array.from(newestFirst<string>(indexes, ALL_SESSIONS), ({ value }) => value)
  const ids = found.map(({ root }) => oneLine(shortId(root.session, allIds)))
  const width = ids.reduce((widest, id) => Math.max(widest, id.length), 0)
  const lines = found.map((stored, index) => `${ids[index]?.padEnd(width)}  ${describe(stored, all)}`)
  print(lines.join('\n'))
}

export async function run(args: Arguments): Promise<void> {
  if (args.positionals[0] !== 'export') return list(args)
  return (await import('./sessions-export.ts')).run(args)
}
