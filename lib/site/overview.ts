import { setImmediate as letOthersRun } from 'node:timers/promises'
import { compareIds } from '../../schemas/ids.ts'
import type { Overview, ScopeNode } from '../../schemas/site.ts'
import { ALL_POSTS, type PostRow } from '../feed/filing.ts'
import { threadsWithOpenQuestions } from '../feed/queries.ts'
import { openQuestions, type Thread } from '../feed/thread.ts'
import { dayOf } from '../store/index/layout.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { scopePath } from './site-post.ts'

/** The sidebar names the most recent of each. Older ones are reached through their parent's feed. */
const MAX_CHILDREN = [Infinity, 30, 12]

/** One session's posts in one issue or lane, on one day. */
interface Tally {
  path: string[]
  row: PostRow
  posts: number
  first: string
  latest: string
}

function tallyDay(index: ProjectIndex, day: string): Tally[] {
  const tallies = new Map<string, Tally>()
  for (const { id, value: row } of index
    .listedOn<PostRow>(ALL_POSTS, day)
    .toSorted((a, b) => compareIds(a.id, b.id))) {
    const key = `${row.lane}\n${row.issue}\n${row.session}`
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

function nameAt(depth: number, row: PostRow): Pick<ScopeNode, 'kind' | 'label'> {
  if (depth === 0) return { kind: 'project', label: row.project }
  if (depth === 2) return { kind: 'session', label: row.headline }
  return row.issue ? { kind: 'issue', label: row.issue } : { kind: 'lane', label: row.lane }
}

function newestOf(nodes: ScopeNode[], depth: number): ScopeNode[] {
  return nodes
    .toSorted((a, b) => compareIds(b.latest, a.latest))
    .slice(0, MAX_CHILDREN[depth])
    .map((node) => ({ ...node, children: newestOf(node.children, depth + 1) }))
}

/** One project's rows of the sidebar. A commit costs one day's recount, whatever the length of the history. */
export class ProjectOverview {
  private readonly days = new Map<string, Tally[]>()
  private readonly waiting = new Map<string, { path: string[]; questions: number; session?: string }>()
  private built?: ScopeNode[]

  static async of(index: ProjectIndex): Promise<ProjectOverview> {
    const overview = new ProjectOverview()
    for (const day of index.days(ALL_POSTS)) {
      overview.days.set(day, tallyDay(index, day))
      // A year of posts takes a while, and the feed's first page must not wait behind it.
      await letOthersRun()
    }
    for (const thread of threadsWithOpenQuestions(index)) overview.noteQuestions(thread)
    return overview
  }

  update(index: ProjectIndex, changed: readonly Thread[]): void {
    for (const day of new Set(changed.map(({ post }) => dayOf(post.id))))
      this.days.set(day, tallyDay(index, day))
    for (const thread of changed) this.noteQuestions(thread)
    this.built = undefined
  }

  askingSessions(): string[] {
    return [...this.waiting.values()].flatMap(({ session }) => session ?? [])
  }

  nodes(): ScopeNode[] {
    return (this.built ??= this.build())
  }

  private noteQuestions(thread: Thread): void {
    const { projectId, post } = thread
    const questions = openQuestions(thread).length
    if (questions === 0) this.waiting.delete(post.id)
    else this.waiting.set(post.id, { path: scopePath(projectId, post), questions, session: post.session })
  }

  private build(): ScopeNode[] {
    const roots: ScopeNode[] = []
    const nodes = new Map<string, ScopeNode>()
    for (const tally of [...this.days.values()].flat()) {
      let siblings = roots
      for (const [depth, key] of tally.path.entries()) {
        const { first, latest, row } = tally
        let node = nodes.get(key)
        if (!node) {
          node = { key, ...nameAt(depth, row), posts: 0, waiting: 0, first, latest, children: [] }
          nodes.set(key, node)
          siblings.push(node)
        }
        node.posts += tally.posts
        // A session keeps the name of its first post; a project takes its newest name.
        if (first < node.first) Object.assign(node, { first }, depth === 2 && nameAt(depth, row))
        if (latest > node.latest) Object.assign(node, { latest }, depth === 0 && nameAt(depth, row))
        siblings = node.children
      }
    }
    for (const { path, questions } of this.waiting.values()) {
      for (const node of path.flatMap((key) => nodes.get(key) ?? [])) node.waiting += questions
    }
    return newestOf(roots, 0)
  }
}

export function overviewOf(projects: readonly ProjectOverview[]): Overview {
  return {
    projects: projects
      .flatMap((project) => project.nodes())
      .toSorted((a, b) => compareIds(b.latest, a.latest)),
  }
}
