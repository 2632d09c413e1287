// The stories in a project's feed and devlog.
import type { AnswerDecision, NoteDecision } from '../../../schemas/decisions.ts'
import type { Item, MediaKind, Question } from '../../../schemas/records.ts'
import type { SummaryEntry, SummaryFile, Work } from '../../../schemas/summary.ts'
import { isFitToTell } from '../../devlog/summary/in-period.ts'
import { keyOf, keyOfSource } from '../../feed/reel-keys.ts'
import { headline, isPruned, openQuestions, readThreads, type Thread } from '../../feed/thread.ts'
import { versionsOf } from '../../feed/versions.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import {
  isStill,
  type NoteStory,
  type PostedFile,
  type QuestionStory,
  type ShownStory,
  type Story,
} from '../material.ts'
import { isLeftOut } from '../told.ts'

/** In the order in which they make a good scene. */
const FILMABLE: readonly MediaKind[] = ['video', 'frames', 'image', 'audio']

function fileIn(thread: Thread, item: Item | undefined): PostedFile | undefined {
  if (!item || !FILMABLE.includes(item.kind) || isPruned(thread, item)) return undefined
  return { post: thread.post.id, tree: thread.tree, item }
}

function filesIn(thread: Thread, ids?: readonly string[]): PostedFile[] {
  return thread.post.items
    .filter(({ id }) => ids?.includes(id) ?? true)
    .flatMap((item) => fileIn(thread, item) ?? [])
    .toSorted((a, b) => FILMABLE.indexOf(a.item.kind) - FILMABLE.indexOf(b.item.kind))
}

/** By content, so that a picture which is posted and then put in an entry is told once. */
function keyOfFile({ item }: PostedFile): string {
  return keyOf(item.sha256, ...(item.sideFiles ?? []).map(({ sha256 }) => sha256))
}

/** The earlier one, if a wipe from it to the later would show anything. */
function differing(before: PostedFile | undefined, after: PostedFile | undefined): PostedFile | undefined {
  return before && after && [before, after].every(isStill) && keyOfFile(before) !== keyOfFile(after)
    ? before
    : undefined
}

export class FeedStories {
  private readonly threads = new Map<string, Thread | undefined>()
  private readonly feed: ProjectIndex
  private readonly told: ReadonlySet<string>
  private readonly without: readonly string[]

  constructor(feed: ProjectIndex, told: ReadonlySet<string>, without: readonly string[]) {
    this.feed = feed
    this.told = told
    this.without = without
  }

  of({ entries, decisions, posts }: Work): Story[] {
    const threads = posts.flatMap(({ id }) => this.thread(id) ?? [])
    return [
      ...entries.flatMap((entry) => this.entry(entry) ?? []),
      ...decisions.flatMap((one) => (one.kind === 'answer' ? this.answer(one) : this.note(one)) ?? []),
      ...threads.flatMap((thread) => openQuestions(thread).map((asked) => this.question(thread, asked))),
      ...this.posts(threads.filter(({ post }) => post.questions.length === 0)),
    ]
  }

  /** A reel is never material for another. */
  private thread(id: string): Thread | undefined {
    if (!this.threads.has(id)) {
      const [thread] = isLeftOut(id, this.without) ? [] : readThreads(this.feed, [id])
      this.threads.set(id, thread && isFitToTell(thread) && !thread.post.reel ? thread : undefined)
    }
    return this.threads.get(id)
  }

  private about({ post }: Thread): Pick<Story, 'source' | 'at' | 'tag' | 'title'> {
    return { source: post.id, at: Date.parse(post.time), tag: post.issue, title: headline(post) }
  }

  private entry(entry: SummaryEntry): ShownStory | undefined {
    const thread = this.thread(entry.id)
    if (!thread) return undefined
    const among = (files: SummaryFile[]): PostedFile[] =>
      filesIn(
        thread,
        files.map(({ id }) => id),
      )
    const [after = among(entry.files)[0]] = among(entry.after)
    const earlier = among(entry.before).filter(({ item }) => item.kind === after?.item.kind)
    const before = earlier.find(({ item }) => item.name === after?.item.name) ?? earlier[0]
    return {
      kind: 'entry',
      ...this.about(thread),
      key: keyOf(entry.id),
      covers: filesIn(thread).map(keyOfFile),
      summary: entry.sections.summary,
      decided: entry.sections.decided,
      before: differing(before, after),
      after,
      names: thread.post.items.map(({ name }) => name),
    }
  }

  private question(thread: Thread, asked: Question, answer?: AnswerDecision): QuestionStory {
    const options = asked.options.map(({ key, label, items }) => ({
      label: label ?? thread.post.items.find(({ id }) => id === items[0])?.name ?? key,
      picked: answer?.chosen.some((chosen) => chosen.key === key) ?? false,
      file: filesIn(thread, items)[0],
    }))
    return {
      kind: answer ? 'decision' : 'question',
      ...this.about(thread),
      at: Date.parse(answer?.at ?? thread.post.time),
      key: answer ? keyOf(answer.id) : keyOf(thread.post.id, asked.id),
      covers: [],
      title: asked.text,
      options,
      comment: answer?.text || undefined,
    }
  }

  private answer(answer: AnswerDecision): QuestionStory | undefined {
    const thread = this.thread(answer.post)
    const record = thread?.responses.find(({ id }) => id === answer.id)
    const asked = thread?.post.questions.find(({ id }) => record?.kind === 'answer' && id === record.question)
    return thread && asked && !answer.replaced ? this.question(thread, asked, answer) : undefined
  }

  private note({ id, post, at, text, file, reply, resolvedBy }: NoteDecision): NoteStory | undefined {
    const thread = this.thread(post)
    if (!thread || !text.trim()) return undefined
    const noted = filesIn(thread).find(({ item }) => item.name === file)
    const fix = resolvedBy ? this.thread(resolvedBy) : undefined
    const fixes = fix ? filesIn(fix) : []
    const after = fixes.find(({ item }) => item.series === noted?.item.series) ?? fixes[0] ?? noted
    return {
      kind: 'note',
      ...this.about(thread),
      at: Date.parse(at),
      key: keyOf(id),
      covers: [noted, after].flatMap((shown) => (shown ? [keyOfFile(shown)] : [])),
      title: text,
      reply,
      before: differing(noted, after),
      after,
    }
  }

  /** Oldest first, up to this one, and from the last that the viewer knows: one that was told, or is from before the period. */
  private versionsUpTo(last: PostedFile, inPeriod: ReadonlySet<string>): PostedFile[] {
    const all = versionsOf(this.feed, last.item.series ?? '')
    const versions = [last]
    const position = Math.max(
      0,
      all.findIndex(({ item }) => item === last.item.id),
    )
    for (const version of all.slice(0, position).toReversed()) {
      const thread = this.thread(version.post)
      const file =
        thread &&
        fileIn(
          thread,
          thread.post.items.find(({ id }) => id === version.item),
        )
      if (!file) continue
      versions.push(file)
      if (!inPeriod.has(version.post) || this.told.has(keyOfFile(file))) break
    }
    return versions.toReversed()
  }

  /** A file's versions make one story, that of the newest. */
  private posts(threads: readonly Thread[]): ShownStory[] {
    const inPeriod = new Set(threads.map(({ post }) => post.id))
    const later = new Set<string | undefined>()
    return threads.toReversed().flatMap((thread): ShownStory[] => {
      const { items, text, title } = thread.post
      const isSuperseded = items.every(({ series }) => series && later.has(series))
      const after = filesIn(thread).find(({ item }) => !item.series || !later.has(item.series))
      for (const { series } of items) later.add(series)
      if (isSuperseded || (!after && !title)) return []
      const versions = after ? this.versionsUpTo(after, inPeriod) : []
      const distinct = [...new Set(versions.map(keyOfFile))]
      // A later version is often shown without words.
      const lastTitle = versions.map(({ post }) => this.thread(post)?.post.title).findLast(Boolean)
      return [
        {
          kind: 'post',
          ...this.about(thread),
          title: lastTitle ?? headline(thread.post),
          key: after ? keyOfFile(after) : keyOf(thread.post.id),
          covers: [...distinct, ...versions.map(({ post }) => keyOfSource(post))],
          summary: text || undefined,
          before: differing(versions[0], after),
          after,
          versions: distinct.length,
          names: items.map(({ name }) => name),
        },
      ]
    })
  }
}
