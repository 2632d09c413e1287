// The devlog as one Markdown page to publish, with its media beside it.
import { join } from 'node:path'
import type { Devlog, Post } from '../../../schemas/records.ts'
import { UserError } from '../../config/errors.ts'
import { mapStrings } from '../../config/map-strings.ts'
import { localDay } from '../../config/times.ts'
import { filesBySide } from '../../feed/entry-words.ts'
import { headline, type Thread } from '../../feed/thread.ts'
import { readSession } from '../../handoff/sessions.ts'
import { latestIssue } from '../../issues/snapshots.ts'
import { rootsOf } from '../../sessions/kept/filing.ts'
import { bullets, line, paragraphs, table } from '../markdown/escape.ts'
import { commitText, decisionText, issueName, sectionsText } from '../markdown/parts.ts'
import { prose } from '../markdown/prose.ts'
import { decisionsWithin, type Choice } from '../summary/gather.ts'
import { entriesIn, isFitToTell, isInIssue, threadsActiveIn } from '../summary/in-period.ts'
import type { Source } from '../summary/sources.ts'
import { earlierExport, PAGE, textFile, writeFolder } from './folder.ts'
import { EntryMedia } from './media.ts'
import { sessionsOf, withoutLocalLinks, withoutSessions } from './private-words.ts'

/** Generators take a file for a page only if it has this. */
const FRONT_MATTER = '---\ntitle: Devlog\n---'

export interface ExportChoice extends Choice {
  withDecisions: boolean
  withoutPaths(text: string): string
}

export interface Exported {
  page: string
  entries: number
  files: number
  /** The names of files that the page can only name. */
  pruned: string[]
  /** Files of an earlier export that are no longer wanted, and stay because somebody changed them. */
  left: string[]
}

/** A copy of some of a thread's data, with every text in it fit to publish. */
type Publishable = <T>(thread: Thread, data: T) => T

function publishing(sources: readonly Source[], choice: ExportChoice): Publishable {
  const isSession = (id: string): boolean =>
    readSession(id) !== undefined || sources.some(({ sessions }) => sessions.filedUnder(rootsOf(id)).size > 0)
  return <T>(thread: Thread, data: T): T => {
    const own = sessionsOf(thread)
    const clean = (text: string): string =>
      withoutSessions(choice.withoutPaths(withoutLocalLinks(text)), own, isSession)
    return mapStrings(data, clean)
  }
}

function mediaText({ items }: Post, devlog: Devlog, media: EntryMedia): string {
  const sides = filesBySide(items, devlog)
  const [before, after] = [media.add('before', sides.before), media.add('after', sides.after)]
  const rows = Array.from({ length: Math.max(before.length, after.length) }, (_, row) => [
    before[row] ?? '',
    after[row] ?? '',
  ])
  const compared =
    before.length > 0 && after.length > 0
      ? [table(['Before', 'After'], rows)]
      : [before.length > 0 && '**Before**', ...before, after.length > 0 && '**After**', ...after]
  return paragraphs([...compared, ...media.add('other', sides.other)])
}

function entryText(
  thread: Thread,
  media: EntryMedia,
  publishable: Publishable,
  withProject: boolean,
): string {
  const { post, index } = thread
  const { title, url } = (post.issue && latestIssue(index, post.issue)) || {}
  const words = publishable(thread, { post, issue: post.issue && { issue: post.issue, title, url } })
  const { devlog, project, text } = words.post
  if (!devlog || !post.devlog) return ''
  const facts = [
    localDay(Date.parse(post.time)),
    withProject && line(project),
    words.issue && issueName(words.issue),
  ]
  return paragraphs([
    `## ${line(headline(words.post))}`,
    facts.filter(Boolean).join(' · '),
    sectionsText({ summary: devlog.sections.summary }),
    mediaText(post, post.devlog, media),
    sectionsText({ ...devlog.sections, summary: undefined }),
    prose(text),
    ...(devlog.commits.length > 0 ? ['**Commits**', bullets(devlog.commits.map(commitText))] : []),
  ])
}

function standingDecisions(sources: readonly Source[], choice: Choice, publishable: Publishable): string[] {
  return sources
    .flatMap(({ feed }) => threadsActiveIn(feed, choice))
    .filter((thread) => isFitToTell(thread) && isInIssue(thread.post.issue, choice.issue))
    .flatMap((thread) => publishable(thread, decisionsWithin(thread, choice)))
    .filter((decision) => decision.kind === 'note' || !decision.replaced)
    .map(decisionText)
}

export async function exportDevlog(
  folder: string,
  sources: readonly Source[],
  choice: ExportChoice,
): Promise<Exported> {
  const feeds = sources.map(({ feed }) => feed)
  const threads = entriesIn(feeds, choice, choice.issue).filter(isFitToTell).toReversed()
  const publishable = publishing(sources, choice)
  const decisions = choice.withDecisions ? standingDecisions(sources, choice, publishable) : []
  const isEmpty = threads.length + decisions.length === 0
  // An earlier export is emptied, or the last entry to be retracted would stay published.
  if (isEmpty && !earlierExport(folder))
    throw new UserError(
      'nothing-chosen',
      'No entry matches, so nothing was exported. "dailies devlog list --all" shows what there is.',
    )

  const [only] = sources.length === 1 ? sources : []
  const entries = threads.map((thread) => {
    const media = new EntryMedia(thread, (name) => publishable(thread, name))
    return { media, text: entryText(thread, media, publishable, !only) }
  })
  const page = paragraphs([
    FRONT_MATTER,
    `# ${only ? `${line(only.project)}: devlog` : 'Devlog'}`,
    isEmpty && 'No entries.',
    ...entries.map(({ text }) => text),
    decisions.length > 0 && `## Decisions\n\n${bullets(decisions)}`,
  ])
  const files = entries.flatMap(({ media }) => media.files)
  // The page goes last, so that it never links to what is not there yet.
  const left = await writeFolder(folder, [...files, textFile(PAGE, `${page}\n`)])
  const pruned = entries.flatMap(({ media }) => media.pruned)
  return { page: join(folder, PAGE), entries: threads.length, files: files.length, pruned, left }
}
