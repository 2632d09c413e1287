import type { Post } from '../../schemas/records.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { currentSession } from '../config/settings.ts'
import { findSides, type NamedFile, type Sides } from '../devlog/entry-files.ts'
import { chooseCommits, type Chosen } from '../devlog/landing/choose.ts'
import { proposeSides, type WorkGroup } from '../devlog/proposal.ts'
import { addEntry, checkWords, type EntryWords } from '../devlog/write-entry.ts'
import { openFeed } from '../feed/queries.ts'
import { laneKey, seeSession } from '../handoff/sessions.ts'
import { refreshSoon } from '../issues/schedule.ts'
import { findCheckout } from '../project/checkout.ts'
import { issueKeyOf, withoutHash } from '../project/issue-key.ts'
import { placeOf, type Place } from '../project/place.ts'
import { quote } from '../shell/quote.ts'
import type { Arguments } from './arguments.ts'
import { namedSides, sectionsOf, typedSides, writer } from './devlog-input.ts'
import { reportEntry } from './devlog-report.ts'
import { frameRate } from './drafts.ts'
import { projectToFileUnder } from './publish.ts'

const LISTED_COMMITS = 8

function wordsOf(args: Arguments): EntryWords {
  const words = {
    title: args.get('title')?.trim() || undefined,
    note: args.get('note')?.trim(),
    tags: [...new Set(args.all('tag').flatMap((tag) => tag.trim() || []))],
    sections: Object.fromEntries(Object.entries(sectionsOf(args)).filter(([, text]) => text)),
  }
  checkWords(words)
  return words
}

async function commitsFor(args: Arguments, here: Place, issue: string | undefined): Promise<Chosen> {
  const typed = args.get('commits')?.trim() ?? 'auto'
  const branches = args.all('branch')
  if (typed !== 'auto' && branches.length > 0) throw args.misuse('Give --branch or --commits, not both')
  if (typed === 'none' || (typed === 'auto' && !findCheckout(here.root).commonDir))
    return { commits: [], left: [] }
  return chooseCommits(here, {
    session: currentSession(),
    branches,
    issue,
    range: typed === 'auto' ? undefined : typed,
  })
}

/** An entry that names no file takes the first and last versions that were shown. */
async function withVersions(
  named: Sides<NamedFile>,
  args: Arguments,
  projectId: string,
  group: WorkGroup,
): Promise<Sides<NamedFile>> {
  if (Object.values(named).some((files: NamedFile[]) => files.length > 0)) return named
  const { before, after, areVersions } = proposeSides(await openFeed(projectId), group)
  if (!areVersions) return named
  return { before: args.has('no-before') ? [] : before, after: args.has('no-after') ? [] : after, others: [] }
}

function remarksOn({ id, issue, items, devlog }: Post, { left }: Chosen, args: Arguments): string[] {
  const { commits = [], before = [], after = [] } = devlog ?? {}
  const named = (label: string, side: readonly string[]): string | false =>
    side.length > 0 &&
    `  ${label}: ${oneLine(items.flatMap((item) => (side.includes(item.id) ? [item.name] : [])).join(', '), 200)}`
  const lines = [
    issue && `  Issue: ${oneLine(issue)}`,
    ...commits
      .slice(-LISTED_COMMITS)
      .map(({ sha, subject }) => `  ${sha.slice(0, 7)} ${oneLine(subject, 72)}`),
    commits.length > LISTED_COMMITS &&
      `  … and ${counted(commits.length - LISTED_COMMITS, 'earlier commit')}`,
    named('Before', before),
    named('After', after),
    items.length === 0 &&
      !args.has('no-after') &&
      `If the change can be seen or heard: dailies devlog edit ${id} --before FILE --after FILE`,
    ...left.map((branch) => `Also landed, with no entry: --branch ${oneLine(quote(branch))}`),
  ]
  return lines.filter((line) => typeof line === 'string')
}

export async function run(args: Arguments): Promise<void> {
  const words = wordsOf(args)
  const here = placeOf(process.cwd())
  const session = currentSession()
  const { projectId, project } = await projectToFileUnder(args.get('project')?.trim(), here)
  const named = await namedSides(typedSides(args), projectId)
  const typedIssue = withoutHash(args.get('issue') ?? '') || undefined
  const chosen = await commitsFor(args, here, typedIssue)

  const branch = chosen.branch ?? here.branch
  const issue = typedIssue ?? chosen.issue ?? (chosen.branch ? undefined : branch && issueKeyOf(branch))
  const lane = args.get('lane')?.trim() || (chosen.lane ?? here.lane)
  const group = { issue, lane, session: issue || chosen.isBranch ? undefined : session }
  const sides = await findSides(await withVersions(named, args, projectId, group), here.root, frameRate(args))
  const commits = chosen.commits.map(({ sha, subject, at }) => ({
    sha,
    subject,
    time: new Date(at * 1000).toISOString(),
  }))

  if (session) seeSession(session, here, laneKey(projectId, lane))
  const origin = { ...here, projectId, project, lane, issue, session, by: writer() }
  const post = await addEntry(words, sides, { commits, branch: chosen.branch }, origin)
  refreshSoon(projectId, issue, here)
  await reportEntry(
    {
      verb: 'Recorded',
      projectId,
      id: post.id,
      remarks: remarksOn(post, chosen, args),
      leftOut: sides.leftOut,
    },
    args,
  )
}
