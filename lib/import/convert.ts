// From the source's events to our records. Nothing here reads or writes a file.
import type { EventOf, SourceEvent, SourceItem } from '../../schemas/agent-dailies.ts'
import { FORMAT } from '../../schemas/format.ts'
import { LIMITS } from '../../schemas/limits.ts'
import type { Envelope } from '../../schemas/envelope.ts'
import type {
  Answer,
  Comment,
  Correction,
  Devlog,
  IssueSnapshot,
  Item,
  Post,
  Question,
  Receipt,
  Reply,
  Response,
  Retraction,
  Sections,
} from '../../schemas/records.ts'
import { asMachineName } from '../config/settings.ts'
import { groupsOf } from '../feed/filing.ts'
import { versionedPath } from '../feed/store-items.ts'
import { seriesForPath } from '../feed/versions.ts'
import { typeOfName, UNKNOWN_TYPE } from '../media/kinds.ts'
import { entryNamer } from '../store/layout.ts'
import { itemIdOf, receiptIdOf, recordIdOf } from './ids.ts'
import { absolutePath } from './source-paths.ts'

type Text = string | null | undefined
type Head<Kind> = Pick<Envelope, 'id' | 'time' | 'author' | 'machine' | 'writer'> & {
  format: typeof FORMAT
  kind: Kind
}
type OnPost = EventOf<'comment' | 'answer' | 'verdict' | 'amend' | 'retract'>

const VERDICT_WORDS = { adopted: 'Adopted', rejected: 'Rejected', cleared: 'Verdict cleared' } as const

/** The source's items by our ids. */
export function itemsById(items: readonly SourceItem[], postId: string): Map<string, SourceItem> {
  return new Map(items.map((item) => [itemIdOf(item.id, postId), item]))
}

function idsAmong(items: ReadonlyMap<string, SourceItem>, ids: readonly string[], postId: string): string[] {
  return [...new Set(ids.map((id) => itemIdOf(id, postId)))].filter((id) => items.has(id))
}

export class Converter {
  /** Set when a text was cut to its limit. The caller clears it. */
  shortened = false
  private readonly author: string
  private readonly writer: string

  constructor(author: string, writer: string) {
    this.author = author
    this.writer = writer
  }

  /** `root` is the top of the worktree in which it was made. Its items are described by their names alone. */
  post(event: EventOf<'post'>, root: string | undefined): Post {
    const head = this.head('post', event)
    const { project, lane } = event
    const issue = this.line(event.issue) || undefined
    const sources = itemsById(event.items, head.id)
    const among = (ids: readonly string[]): string[] => idsAmong(sources, ids, head.id)
    const isEntry = event.kind === 'devlog'
    // A leading spread takes V8 several times as long.
    return Object.assign(head, {
      by: 'agent' as const,
      session: this.line(event.session) || undefined,
      clock: 0,
      project,
      lane,
      branch: this.line(event.branch) || undefined,
      issue,
      title: this.line(event.title) || undefined,
      tags: [...new Set(event.tags.flatMap((tag) => this.line(tag) || []))],
      items: this.items(sources, root, isEntry ? undefined : groupsOf({ issue, lane })[0]),
      questions: event.questions.map((question) => this.question(question, among)),
      devlog: isEntry ? this.devlog(event.devlog, among) : undefined,
      text: this.words(event.note) ?? '',
    })
  }

  /** Undefined when the post has no such question. */
  answer(event: EventOf<'answer'>, post: Post): Answer | undefined {
    const question = post.questions.find(({ id }) => id === event.question)
    if (!question) return undefined
    const choices = question.options.flatMap(({ id }) => (event.choices.includes(id) ? [id] : []))
    const text = this.words(event.text) ?? ''
    return Object.assign(this.inThread('answer', event, post), { question: question.id, choices, text })
  }

  /** An agent's comment asks for nothing, so it is a reply. */
  comment(
    event: EventOf<'comment' | 'verdict'>,
    post: Post,
    sources: ReadonlyMap<string, SourceItem>,
  ): Comment | Reply {
    const [item] = idsAmong(sources, event.item ? [event.item] : [], post.id)
    const series = post.items.find(({ id }) => (item ? id === item : post.items.length === 1))?.series
    if (event.type === 'verdict') {
      const verdict = event.verdict ?? 'cleared'
      return { ...this.inThread('comment', event, post), item, series, verdict, text: VERDICT_WORDS[verdict] }
    }
    const text = this.words(event.text) ?? ''
    return event.by === 'agent'
      ? Object.assign(this.inThread('reply', event, post), { item, text })
      : Object.assign(this.inThread('comment', event, post), { item, series, text })
  }

  receipt({ id, time, machine, session, about, clock, lane }: Response): Receipt {
    const { author, writer } = this
    return {
      format: FORMAT,
      id: receiptIdOf(id),
      kind: 'receipt',
      time,
      author,
      machine,
      writer,
      by: 'agent',
      session,
      about,
      clock,
      lane,
      feedback: [id],
      route: 'import',
      text: '',
    }
  }

  /** `entry` is as corrected so far, and `sources` holds every file that it has had or is getting. */
  correction(
    event: EventOf<'amend'>,
    entry: Post,
    sources: ReadonlyMap<string, SourceItem>,
    root: string | undefined,
  ): Correction {
    const { before: newBefore, after: newAfter, ...words } = event.devlog ?? {}
    const { before: oldBefore = [], after: oldAfter = [] } = entry.devlog ?? {}
    const before = newBefore ? idsAmong(sources, newBefore, entry.id) : oldBefore
    const after = newAfter ? idsAmong(sources, newAfter, entry.id) : oldAfter
    const onNeitherSide = entry.items
      .map(({ id }) => id)
      .filter((id) => !oldBefore.includes(id) && !oldAfter.includes(id))
    const kept = [...before, ...after, ...onNeitherSide].flatMap((id) => {
      const source = sources.get(id)
      return source ? [[id, source] as const] : []
    })
    return {
      ...this.inThread('correction', event, entry),
      title: this.line(event.title),
      issue: this.line(event.issue),
      sections: Object.keys(words).length > 0 ? this.sections(words) : undefined,
      files: newBefore || newAfter ? { items: this.items(new Map(kept), root), before, after } : undefined,
      fromSession: event.session ?? undefined,
      text: this.words(event.reason) ?? '',
    }
  }

  retraction(event: EventOf<'retract'>, entry: Post): Retraction {
    return {
      ...this.inThread('retraction', event, entry),
      undo: event.undo || undefined,
      fromSession: event.session ?? undefined,
      text: this.words(event.reason) ?? '',
    }
  }

  issue(event: EventOf<'issue'>): IssueSnapshot {
    return {
      ...this.head('issue', event),
      by: event.by,
      clock: event.at,
      key: event.key.toUpperCase(),
      title: this.line(event.title) || undefined,
      status: this.line(event.status) || undefined,
      url: /^https?:\/\//.test(event.url ?? '') ? this.line(event.url) : undefined,
      details: event.details.flatMap((detail) => this.line(detail) || []),
      text: this.words(event.description) ?? '',
    }
  }

  private head<Kind extends string>(kind: Kind, event: SourceEvent): Head<Kind> {
    const { author, writer } = this
    const machine = asMachineName(this.line(event.machine) || 'unknown')
    return {
      format: FORMAT,
      id: recordIdOf(event),
      kind,
      time: new Date(event.at).toISOString(),
      author,
      machine,
      writer,
    }
  }

  /** The source orders by time, so the time is the clock. That holds too when an older event comes in a later import. */
  private inThread<Kind extends string>(
    kind: Kind,
    event: OnPost,
    { session, id, lane }: Post,
  ): Head<Kind> & Pick<Response, 'by' | 'session' | 'about' | 'clock' | 'lane'> {
    return Object.assign(this.head(kind, event), { by: event.by, session, about: id, clock: event.at, lane })
  }

  /** Without a `group`, they are versions of nothing. */
  private items(sources: ReadonlyMap<string, SourceItem>, root: string | undefined, group?: string): Item[] {
    const nameEntry = entryNamer()
    const paths = new Set<string>()
    return Array.from(sources, ([id, original]): Item => {
      const { sha256, size } = original
      const name = this.line(original.name.split(/[/\\]/).at(-1)) || 'file'
      const whole = absolutePath(original.source)
      const path = whole && root ? versionedPath({ path: whole }, root) : whole
      // One post may use a file twice, which makes one version.
      const isVersion = group && path && !paths.has(path) && paths.add(path)
      return {
        id,
        name,
        source: path?.startsWith('/') ? undefined : this.line(path),
        entry: nameEntry(name),
        sha256,
        size,
        ...(typeOfName(name) ?? UNKNOWN_TYPE),
        series: isVersion ? seriesForPath(group, path) : undefined,
      }
    })
  }

  private question(
    question: EventOf<'post'>['questions'][number],
    among: (ids: string[]) => string[],
  ): Question {
    return {
      id: question.id,
      text: this.line(question.text) ?? '',
      why: this.words(question.why) || undefined,
      multi: question.multi || undefined,
      items: among(question.items),
      options: question.options.map(({ id, key, label, body, items }) => ({
        id,
        key,
        label: this.line(label) || undefined,
        body: this.words(body) || undefined,
        items: among(items),
      })),
    }
  }

  private devlog(devlog: EventOf<'post'>['devlog'], among: (ids: string[]) => string[]): Devlog {
    return {
      sections: this.sections(devlog ?? {}),
      before: among(devlog?.before ?? []),
      after: among(devlog?.after ?? []),
      commits: (devlog?.commits ?? []).map(({ sha, subject, at }) => ({
        sha,
        subject: this.line(subject) ?? '',
        time: at === undefined ? undefined : new Date(at).toISOString(),
      })),
    }
  }

  private sections({ summary, craft, struggle, decided }: Partial<Record<keyof Sections, Text>>): Sections {
    return {
      summary: this.words(summary),
      craft: this.words(craft),
      struggle: this.words(struggle),
      decided: this.words(decided),
    }
  }

  private words(text: Text, limit: number = LIMITS.textLength): string | undefined {
    const tidy = text?.replaceAll('\r\n', '\n').trim()
    if (!tidy || tidy.length <= limit) return tidy
    this.shortened = true
    return `${tidy.slice(0, limit - 1).toWellFormed()}…`
  }

  private line(text: Text): string | undefined {
    return this.words(text, LIMITS.lineLength)
  }
}
