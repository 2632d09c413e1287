// Takes the planned events one at a time, and adds the records that the store lacks.
import type { EventOf, SourceItem } from '../../schemas/agent-dailies.ts'
import type { Envelope } from '../../schemas/envelope.ts'
import type { Amendment, Post, Response } from '../../schemas/records.ts'
import { corrected, devlogItemsOf } from '../feed/devlog.ts'
import { readThread } from '../feed/queries.ts'
import { subjectOf } from '../feed/subjects.ts'
import type { Description } from '../store/encode-record.ts'
import { isFeedback } from '../feed/thread.ts'
import type { BulkAppender, BulkFiles } from '../store/bulk-append.ts'
import type { Blobs } from './blobs.ts'
import { itemsById, type Converter } from './convert.ts'
import type { Cursors } from './cursors.ts'
import { recordIdOf } from './ids.ts'
import type { KnownIds } from './known-ids.ts'
import type { Plan, PlannedPost } from './plan.ts'
import { namedProject, type Projects } from './projects.ts'
import type { Added, Report } from './report.ts'
import type { Located, SourceLog } from './source-log.ts'

/** Holds the issues that no post gives a project to. */
const SPARE_PROJECT = 'agent-dailies'

/** Most notes and answers come soon after their post. */
const RECENT_POSTS = 200

const COUNTED_AS = {
  comment: 'comments',
  answer: 'answers',
  verdict: 'verdicts',
  amend: 'corrections',
  retract: 'retractions',
} as const

export interface Parts {
  log: SourceLog
  plan: Plan
  known: KnownIds
  projects: Projects
  blobs: Blobs
  cursors: Cursors
  convert: Converter
  bulk: BulkAppender
  report: Report
}

/** A post, with what its thread's events need of it. */
interface Prepared {
  project: string
  post: Post
  root: string | undefined
  sources: Map<string, SourceItem>
}

export class Importer {
  /** The projects that have gained a record. */
  readonly touched = new Set<string>()
  /** Entries as corrected so far, by the source's id. */
  private readonly amended = new Map<string, Prepared>()
  private readonly recent = new Map<string, Prepared>()
  private readonly parts: Parts

  constructor(parts: Parts) {
    this.parts = parts
  }

  async take(located: Located): Promise<void> {
    const { log, plan, convert, report } = this.parts
    convert.shortened = false
    const planned = plan.posts.get(located.post ?? located.id)
    if (located.type === 'post' && planned?.knownIn) {
      report.alreadyHere++
      return
    }
    const event = log.read(located)
    if (event.type === 'issue') await this.takeIssue(event)
    else if (!planned) report.note('orphans', event.id)
    else if (event.type === 'post') await this.takePost(event, planned)
    else await this.takeResponse(event, planned)
  }

  private prepare(event: EventOf<'post'>, { group, knownIn }: PlannedPost): Prepared {
    const root = this.parts.projects.rootOf(event)
    const post = this.parts.convert.post(event, root)
    return { project: knownIn ?? group.projectId, post, root, sources: itemsById(event.items, post.id) }
  }

  private async takePost(event: EventOf<'post'>, planned: PlannedPost): Promise<void> {
    const prepared = this.prepare(event, planned)
    const { project, post, sources } = prepared
    if (this.recent.size === RECENT_POSTS) this.recent.clear()
    this.recent.set(event.id, prepared)
    const files = await this.parts.blobs.take(post.items, sources)
    if (this.add(project, post, subjectOf(post, post), files))
      this.count(post.devlog ? 'entries' : 'posts', event)
    else this.parts.plan.posts.delete(event.id)
  }

  private async takeResponse(event: EventOf<keyof typeof COUNTED_AS>, planned: PlannedPost): Promise<void> {
    const { log, known, blobs, cursors, convert, report } = this.parts
    const prepared =
      this.amended.get(event.post) ??
      this.recent.get(event.post) ??
      this.prepare(log.readPost(planned.located), planned)
    const { project, post, sources } = prepared
    convert.shortened = false
    const record = this.responseOf(event, prepared)
    if (!record) return report.note('orphans', event.id)

    const isNew = !known.isIn(project, record.id)
    const isOwed = isFeedback(record) && (await cursors.isPending(post.session, event.at))
    const receipt = isFeedback(record) && !isOwed ? convert.receipt(record) : undefined
    const lacksReceipt = receipt && !known.isIn(project, receipt.id)
    if (!isNew) report.alreadyHere++
    if (!isNew && !lacksReceipt) return
    if (planned.knownIn && !(await readThread(project, post.id)))
      return isNew ? report.note('removedHere', event.id) : undefined

    if (isNew) {
      const files = await blobs.take(devlogItemsOf(record), sources)
      if (!this.add(project, record, subjectOf(record, post), files)) return
      this.count(COUNTED_AS[event.type], event)
      if (isOwed) report.queued++
    }
    // In the batch of its feedback, so that no kill can leave old feedback to wake an agent.
    if (lacksReceipt && this.add(project, receipt, subjectOf(receipt, post))) report.added.receipts++
  }

  /** Undefined for an event that cannot apply to this post. */
  private responseOf(
    event: EventOf<keyof typeof COUNTED_AS>,
    prepared: Prepared,
  ): Exclude<Response, Amendment> | undefined {
    const { convert } = this.parts
    const { post, sources, root } = prepared
    if (event.type === 'answer') return convert.answer(event, post)
    if (event.type === 'comment' || event.type === 'verdict') return convert.comment(event, post, sources)
    if (!post.devlog) return undefined
    if (event.type === 'retract') return convert.retraction(event, post)
    for (const [id, item] of itemsById(event.items, post.id)) sources.set(id, item)
    const correction = convert.correction(event, post, sources, root)
    this.amended.set(event.post, { ...prepared, post: corrected(post, correction) })
    return correction
  }

  /** The source shares issues among its projects. Here each goes only where it is used, since projects sync apart. */
  private async takeIssue(event: EventOf<'issue'>): Promise<void> {
    const { known, projects, convert, report } = this.parts
    const snapshot = convert.issue(event)
    const { id, key, title = '' } = snapshot
    let homes = projects.withIssue(key)
    if (homes.length === 0)
      homes = [known.projectOf(id) ?? projects.onlyOne() ?? (await namedProject(SPARE_PROJECT))]
    const lacking = homes.filter((project) => !known.isIn(project, id))
    for (const project of lacking) this.add(project, snapshot, `issue: ${key} ${title}`)
    if (lacking.length > 0) this.count('issues', event)
    else report.alreadyHere++
  }

  private add(project: string, record: Envelope, subject: Description, files?: BulkFiles): boolean {
    const added = this.parts.bulk.add(project, record, subject, files)
    if (added) this.touched.add(project)
    else this.parts.report.note('tooLarge', record.id)
    return added
  }

  private count(what: Added, event: Pick<Located, 'type' | 'id' | 'at'>): void {
    const { report, convert } = this.parts
    const id = recordIdOf(event)
    report.added[what]++
    if (id !== event.id) report.note('renamed', `${event.id} is ${id}`)
    if (convert.shortened) report.note('shortened', id)
  }
}
