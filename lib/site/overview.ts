import { setImmediate as letOthersRun } from 'node:timers/promises'
import { compareIds } from '../../schemas/ids.ts'
import type { Overview, ScopeDetail, ScopeNode } from '../../schemas/site.ts'
import { ALL_POSTS, rowOf, type PostRow } from '../feed/filing.ts'
import { threadsWithOpenQuestions } from '../feed/queries.ts'
import { revisedEntries, revisedRows, type RevisedRows } from '../feed/revised-entries.ts'
import type { Thread } from '../feed/thread.ts'
import { dayOf } from '../store/index/layout.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { scopePath, waitingQuestions } from './site-post.ts'

/** The overview names a project's most recent issues or lanes, and their most recent sessions. */
const MAX_CHILDREN = [30, 12]

/** One session's posts, or its devlog entries, in one issue or lane, on one day. */
interface Tally {
  path: string[]
  row: PostRow
  posts: number
  first: string
  latest: string
}

function tallyDay(index: ProjectIndex, day: string, revised: RevisedRows): Tally[] {
  const tallies = new Map<string, Tally>()
  for (const { id, value } of index
    .listedOn<PostRow>(ALL_POSTS, day)
    .toSorted((a, b) => compareIds(a.id, b.id))) {
    const row = revised.has(id) ? revised.get(id) : value
    if (!row) continue
    const key = `${row.lane}\n${row.issue}\n${row.session}\n${row.isEntry}`
    const tally = tallies.get(key) ?? {
      path: scopePath(index.project, row),
      row,
      posts: 0,
      first: id,
      latest: id,
    }
    tallies.set(key, Object.assign(tally, { posts: tally.posts + 1, latest: id }))
  }
  return [...tallies.values()]
}

export function nameAt(depth: number, row: PostRow): Pick<ScopeNode, 'kind' | 'label'> {
  if (depth === 0) return { kind: 'project', label: row.project }
  if (depth === 2) return { kind: 'session', label: row.headline }
  return row.issue ? { kind: 'issue', label: row.issue } : { kind: 'lane', label: row.lane }
}

export function byActivity(a: ScopeNode, b: ScopeNode): number {
  const newest = ({ latest, edited = latest }: ScopeNode): string =>
    compareIds(edited, latest) > 0 ? edited : latest
  return compareIds(newest(b), newest(a))
}

function sortDeep(nodes: ScopeNode[]): ScopeNode[] {
  for (const node of nodes) sortDeep(node.children)
  return nodes.sort(byActivity)
}

function mostRecent(node: ScopeNode, depth: number): ScopeNode {
  const children = node.children.slice(0, MAX_CHILDREN[depth]).map((child) => mostRecent(child, depth + 1))
  return { ...node, children, older: node.children.length - children.length || undefined }
}

/** One project's rows of the sidebar. A commit costs one day's recount, whatever the length of the history. */
export class ProjectOverview {
  /** By day, or by post for those that were added one by one. */
  private readonly tallies = new Map<string, Tally[]>()
  private readonly waiting = new Map<string, { path: string[]; questions: number; session?: string }>()
  private readonly revised: RevisedRows = new Map()
  private built?: ScopeNode[]

  static async of(index: ProjectIndex): Promise<ProjectOverview> {
    const overview = new ProjectOverview()
    overview.noteRevisions(revisedEntries(index))
    for (const day of index.days(ALL_POSTS)) {
      overview.tallies.set(day, tallyDay(index, day, overview.revised))
      // A year of posts takes a while, and the feed's first page must not wait behind it.
      await letOthersRun()
    }
    for (const thread of threadsWithOpenQuestions(index)) overview.noteQuestions(thread)
    return overview
  }

  update(index: ProjectIndex, changed: readonly Thread[]): void {
    this.noteRevisions(changed.filter(({ post }) => post.devlog))
    for (const day of new Set(changed.map(({ post }) => dayOf(post.id))))
      this.tallies.set(day, tallyDay(index, day, this.revised))
    for (const thread of changed) this.noteQuestions(thread)
    this.built = undefined
  }

  /** For an overview of chosen posts, which is not made from the index. */
  add(thread: Thread): this {
    const { projectId, post } = thread
    this.tallies.set(post.id, [
      { path: scopePath(projectId, post), row: rowOf(post), posts: 1, first: post.id, latest: post.id },
    ])
    this.noteQuestions(thread)
    return this
  }

  askingSessions(): string[] {
    return [...this.waiting.values()].flatMap(({ session }) => session ?? [])
  }

  nodes(): ScopeNode[] {
    return (this.built ??= this.build())
  }

  private noteRevisions(entries: readonly Thread[]): void {
    for (const [id, row] of revisedRows(entries)) this.revised.set(id, row)
  }

  private noteQuestions(thread: Thread): void {
    const { projectId, post } = thread
    const questions = waitingQuestions(thread)
    if (questions === 0) this.waiting.delete(post.id)
    else this.waiting.set(post.id, { path: scopePath(projectId, post), questions, session: post.session })
  }

  private build(): ScopeNode[] {
    const roots: ScopeNode[] = []
    const nodes = new Map<string, ScopeNode>()
    const tallies = [...this.tallies.values()].flat()
    // Entries come last, and date only the rows that have no post: `latest` decides what is unread.
    for (const tally of tallies.toSorted((a, b) => (a.row.isEntry ? 1 : 0) - (b.row.isEntry ? 1 : 0))) {
      let siblings = roots
      for (const [depth, key] of tally.path.entries()) {
        const { first, latest, row } = tally
        let node = nodes.get(key)
        if (!node) {
          node = { key, ...nameAt(depth, row), posts: 0, waiting: 0, first, latest, children: [] }
          nodes.set(key, node)
          siblings.push(node)
        }
        siblings = node.children
        if (row.isEntry) node.entries = (node.entries ?? 0) + tally.posts
        else node.posts += tally.posts
        if (row.isEntry && node.posts > 0) continue
        // A session keeps the name of its first post; a project takes its newest name.
        if (first < node.first) Object.assign(node, { first }, depth === 2 && nameAt(depth, row))
        if (latest > node.latest) Object.assign(node, { latest }, depth === 0 && nameAt(depth, row))
      }
    }
    for (const { path, questions } of this.waiting.values()) {
      for (const node of path.flatMap((key) => nodes.get(key) ?? [])) node.waiting += questions
    }
    return sortDeep(roots)
  }
}

export function overviewOf(projects: readonly ScopeNode[]): Overview {
  return { projects: projects.map((node) => mostRecent(node, 0)).toSorted(byActivity) }
}

/** Each scope under these nodes, with the way to it. */
export function* scopesUnder(
  nodes: readonly ScopeNode[],
  above: readonly ScopeNode[] = [],
): Generator<[key: string, detail: () => ScopeDetail]> {
  for (const node of nodes) {
    const path = [...above, { ...node, children: [] }]
    yield [node.key, () => ({ path, children: node.children.map((child) => mostRecent(child, path.length)) })]
    yield* scopesUnder(node.children, path)
  }
}
