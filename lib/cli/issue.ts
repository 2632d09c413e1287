import type { IssueFacts, IssueView } from '../../schemas/issue.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { readTextInput } from '../config/input.ts'
import { print, printError, printJson } from '../config/output.ts'
import { oneLine, plainText, spelledOut } from '../config/plain-text.ts'
import { inAgentShell, inSandbox } from '../config/settings.ts'
import { atMost, checkLine } from '../feed/draft.ts'
import { openFeed } from '../feed/queries.ts'
import { recordIssue, webAddress } from '../issues/record-issue.ts'
import { noteWorkplace, refreshSoon } from '../issues/schedule.ts'
import { latestIssue } from '../issues/snapshots.ts'
import { issueView } from '../issues/view.ts'
import { issueKeyOf, trackerKey } from '../project/issue-key.ts'
import { placeOf, type Place } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { projectsChosen } from './chosen-projects.ts'

const LINES = ['title', 'status', 'url', 'milestone'] as const
const LISTS = [
  ['label', 'labels'],
  ['detail', 'details'],
] as const

function keyOf(args: Arguments, { branch }: Place): string {
  const typed = args.positionals[0] ?? (branch && issueKeyOf(branch))
  if (typed === undefined)
    throw args.misuse("This branch names no issue. Give a key, such as GAME-12, 123 or '#123' in quotes")
  const key = trackerKey(typed)
  if (!key) throw args.misuse(`"${oneLine(typed)}" is not an issue's key. Give one such as GAME-12 or 123`)
  return key
}

/** Only the fields that flags name. */
function factsGiven(args: Arguments): IssueFacts {
  const facts: IssueFacts = {}
  for (const { name, value } of args.inOrder) if (name !== 'description') checkLine(value, `--${name}`)
  for (const name of LINES) if (args.has(name)) facts[name] = args.get(name)?.trim()
  for (const [flag, field] of LISTS) {
    atMost(LIMITS.tagsPerPost, args.all(flag).length, `Uses of --${flag}`, 'Give fewer.')
    if (args.has(flag)) facts[field] = args.all(flag)
  }
  if (facts.url && !webAddress(facts.url)) throw args.wrongValue('url', 'an http or https address')
  const description = args.get('description')
  if (description === undefined) return facts
  facts.description =
    description === '-' ? readTextInput(4 * LIMITS.textLength, 'The description') : description
  atMost(LIMITS.textLength, facts.description.length, 'Characters in the description', 'Shorten it.')
  return facts
}

function describe(view: IssueView): string {
  const { key, title, description, updatedAt, fetchedAt } = view
  if (!updatedAt)
    return `Nothing is known of issue ${key}. Describe it with "dailies issue ${key} --title …", or fetch it with --refresh.`
  const rows = Object.entries({
    Status: view.status,
    Project: view.project,
    Milestone: view.milestone,
    Labels: view.labels?.join(', '),
    Assignee: view.assignee,
    Details: view.details?.join(', '),
    Link: view.url,
    ...(fetchedAt && fetchedAt >= updatedAt ? { Fetched: fetchedAt } : { Updated: updatedAt }),
  }).flatMap(([name, value]) => (value ? `${`${name}:`.padEnd(11)}${spelledOut(value)}` : []))
  const body = description ? ['', plainText(description)] : []
  return [`${key}  ${spelledOut(title ?? '')}`.trim(), ...rows, ...body].join('\n')
}

export async function run(args: Arguments): Promise<number> {
  const here = placeOf(process.cwd())
  const key = keyOf(args, here)
  const given = factsGiven(args)
  const writes = Object.keys(given).length > 0
  if (writes && args.has('refresh'))
    throw args.misuse('--refresh replaces the whole summary, so give it or the fields, not both')
  const [index = await openFeed(here.projectId)] = await projectsChosen(args, here)
  const issue = { projectId: index.project, key }
  if (!writes && issue.projectId === here.projectId) noteWorkplace(issue, here)

  if (writes)
    await recordIssue(issue, inAgentShell() ? 'agent' : 'human', (known) => ({ ...known, ...given }))
  else if (args.has('refresh')) await (await import('../issues/refresh.ts')).refreshNow(issue)
  else if (latestIssue(index, key) || inSandbox()) refreshSoon(issue.projectId, key, here)
  // There is nothing to print meanwhile.
  else await (await import('../issues/refresh.ts')).refreshIfDue(issue)

  const view = issueView(await openFeed(issue.projectId), key)
  if (args.has('json')) printJson(view)
  else if (!args.has('quiet')) print(describe(view))
  if (view.error && !writes) printError(`dailies: ${view.error}`)
  return view.error && args.has('refresh') ? 1 : 0
}
