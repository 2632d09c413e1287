// A summary as Markdown, for whoever writes the update.
import type {
  IssueWork,
  LaneWork,
  Summary,
  SummaryEntry,
  SummaryFile,
  SummaryPost,
  SummaryTranscript,
  Work,
} from '../../../schemas/summary.ts'
import { counted } from '../../config/plain-text.ts'
import { localMinute } from '../../config/times.ts'
import { SIDE_HEADINGS } from '../../feed/entry-words.ts'
import { bullets, line, paragraphs } from '../markdown/escape.ts'
import { commitText, decisionText, issueName, sectionsText } from '../markdown/parts.ts'

/** Each line costs an agent tokens, and the latest versions say the most. */
const LISTED_POSTS = 20
const LISTED_FILES = 4

const when = (time: string): string => localMinute(Date.parse(time))

function fileText({ name, command }: SummaryFile): string {
  return `${line(name)} (${command ? `\`${command}\`` : 'no longer kept'})`
}

function entryText(entry: SummaryEntry): string {
  const { id, at, title, sections, note, before, after, files, commits, corrections } = entry
  const sides = { before, after, other: files }
  const reasons = corrections.flatMap(({ reason }) => (reason ? [line(reason)] : []))
  const facts = [
    ...SIDE_HEADINGS.flatMap(([side, heading]) => sides[side].map((file) => `${heading}: ${fileText(file)}`)),
    ...(commits.length > 0
      ? [`Commits: ${commits.map(({ sha }) => `\`${sha.slice(0, 7)}\``).join(', ')}`]
      : []),
    ...(corrections.length > 0 ? [`Edited${reasons.length > 0 ? `: ${reasons.join('; ')}` : ''}`] : []),
  ]
  return paragraphs([
    `### ${line(title)}`,
    `Entry \`${id}\`, ${when(at)}`,
    sectionsText(sections),
    note && line(note, note.length * 6),
    bullets(facts),
  ])
}

function postText({ id, at, title, note, files }: SummaryPost): string {
  const named = files.slice(0, LISTED_FILES).map(fileText)
  if (files.length > named.length) named.push(`${files.length - named.length} more`)
  const words = [line(title), note && `“${line(note)}”`].filter(Boolean).join(', ')
  return `${words} (${when(at)}, \`${id}\`)${named.length > 0 ? `: ${named.join(', ')}` : ''}`
}

function transcriptText({ firstPrompt, client, outcome, started, command }: SummaryTranscript): string {
  const facts = [client, `started ${when(started)}`, outcome].filter(Boolean).join(', ')
  return `${firstPrompt ? `“${line(firstPrompt)}”` : 'No prompt'} (${facts}): \`${command}\``
}

function listUnder(heading: string, items: readonly string[]): string | false {
  return items.length > 0 && `### ${heading}\n\n${bullets(items)}`
}

function headingOf(work: IssueWork | LaneWork): string {
  if ('lane' in work) return `Lane ${line(work.lane)}`
  return issueName(work) + (work.status ? ` (${line(work.status)})` : '')
}

function workText(work: IssueWork | LaneWork, withProject: boolean): string {
  const { entries, decisions, posts, commits, transcripts } = work
  const unlisted = posts.length - LISTED_POSTS
  return paragraphs([
    `## ${withProject ? `${line(work.project)}: ` : ''}${headingOf(work)}`,
    ...entries.map(entryText),
    listUnder(
      'Decisions',
      decisions.map((one) => `${decisionText(one)} (${line(one.author)}, ${when(one.at)}, \`${one.post}\`)`),
    ),
    listUnder('Shown', [
      ...(unlisted > 0 ? [`${counted(unlisted, 'earlier post')}, which \`--json\` lists`] : []),
      ...posts.slice(-LISTED_POSTS).map(postText),
    ]),
    listUnder(
      'Commits',
      commits.map((commit) => `${commitText(commit)} (${line(commit.author)})`),
    ),
    listUnder('Transcripts', transcripts.map(transcriptText)),
  ])
}

function totals(groups: readonly Work[]): string {
  const nouns = {
    entries: 'entry',
    decisions: 'decision',
    posts: 'post',
    commits: 'commit',
    transcripts: 'transcript',
  }
  const counts = Object.entries(nouns).map(([list, noun]) =>
    counted(
      groups.reduce((sum, work) => sum + work[list as keyof typeof nouns].length, 0),
      noun,
    ),
  )
  return `${counts.join(', ')}.`
}

export function summaryMarkdown({
  project,
  since,
  until,
  issues,
  branches,
  withoutCommits,
}: Summary): string {
  const groups = [...issues, ...branches]
  const unread = withoutCommits.map((name) => line(name)).join(', ')
  return paragraphs([
    `# ${project === undefined ? 'All projects' : line(project)}: ${when(since)} to ${when(until)}`,
    groups.length > 0 ? totals(groups) : 'Nothing was recorded in this period.',
    unread && `No commits are listed for ${unread}: no main branch was found on this machine.`,
    ...groups.map((work) => workText(work, project === undefined)),
  ])
}
