// Recording an entry, correcting it and taking it back. Each is a new record.
import type { Correction, Devlog, Post, Retraction, Sections } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import type { Origin } from '../feed/create-post.ts'
import { corrected } from '../feed/devlog.ts'
import { checkDraft, checkLine, checkText, type PostDraft } from '../feed/draft.ts'
import { inThread, wordsOf } from '../feed/respond.ts'
import { subjectOf } from '../feed/subjects.ts'
import type { Thread } from '../feed/thread.ts'
import { appendRecord, signature } from '../store/append.ts'
import { whileWriting } from '../store/writers.ts'
import { storeSides, type FoundSides } from './entry-files.ts'
import { SECTION_NAMES } from './sections.ts'

export interface EntryWords extends Pick<PostDraft, 'title' | 'note' | 'tags'> {
  sections: Sections
}

export interface EntryChange extends Pick<Correction, 'title' | 'issue' | 'sections' | 'by' | 'fromSession'> {
  /** All of its files from now on. */
  sides?: FoundSides
  reason: string
}

export function checkWords({ sections, ...words }: EntryWords): void {
  checkDraft({ ...words, files: [], questions: [] })
  for (const name of SECTION_NAMES) checkText(sections[name], `--${name}`)
  if (!words.title && !sections.summary)
    throw new UserError('empty-text', 'An entry needs a title or a summary. Give --title or --summary.')
}

export async function addEntry(
  { title, note = '', tags, sections }: EntryWords,
  sides: FoundSides,
  landed: Pick<Devlog, 'commits' | 'branch'>,
  { projectId, project, root, lane, branch, issue, session, by }: Origin & Pick<Post, 'by'>,
): Promise<Post> {
  for (const name of [project, lane, issue]) checkLine(name, 'a project, lane or issue')
  return whileWriting(async () => {
    const { items, before, after, from, folder } = await storeSides(sides, root)
    const post: Post = {
      ...signature('post'),
      by,
      session,
      clock: 0,
      project,
      lane,
      branch,
      issue,
      title,
      tags,
      items,
      questions: [],
      from: from.length > 0 ? from : undefined,
      devlog: { sections, before, after, ...landed },
      text: note,
    }
    await appendRecord(projectId, post, subjectOf(post, post), folder)
    return post
  })
}

export async function correctEntry(
  thread: Thread,
  { sides, reason, ...change }: EntryChange,
  root: string,
): Promise<void> {
  const { post, projectId } = thread
  if (thread.retraction)
    throw new UserError(
      'retracted',
      `${post.id} is retracted. Put it back first: dailies devlog retract ${post.id} --undo`,
    )
  checkLine(change.issue, 'the issue')
  const correction: Correction = {
    ...signature('correction'),
    ...inThread(thread),
    ...change,
    text: wordsOf(reason, 'the reason'),
  }
  const next = corrected(post, correction)
  checkWords({ title: next.title, tags: [], sections: next.devlog?.sections ?? {} })
  const isSame =
    next.title === post.title &&
    next.issue === post.issue &&
    SECTION_NAMES.every((name) => next.devlog?.sections[name] === post.devlog?.sections[name])
  if (isSame && !sides)
    throw new UserError(
      'no-change',
      `That would leave ${post.id} as it is. "dailies devlog edit --help" lists what can change.`,
    )
  await whileWriting(async () => {
    const stored = sides && (await storeSides(sides, root, post.id))
    correction.files = stored && { items: stored.items, before: stored.before, after: stored.after }
    await appendRecord(projectId, correction, subjectOf(correction, post), stored?.folder)
  })
}

export async function retractEntry(
  thread: Thread,
  said: Pick<Retraction, 'undo' | 'by' | 'fromSession' | 'text'>,
): Promise<void> {
  const { post, projectId } = thread
  if (Boolean(thread.retraction) !== Boolean(said.undo))
    throw new UserError(
      'no-change',
      said.undo
        ? `${post.id} is not retracted, so there is nothing to undo.`
        : `${post.id} is retracted already. --undo puts it back.`,
    )
  const retraction: Retraction = {
    ...signature('retraction'),
    ...inThread(thread),
    ...said,
    text: wordsOf(said.text, 'the reason'),
  }
  await appendRecord(projectId, retraction, subjectOf(retraction, post))
}
