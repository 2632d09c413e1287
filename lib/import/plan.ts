// Which of the source's events are wanted, in which order, and in which project.
import { readThread } from '../feed/queries.ts'
import { recordIdOf } from './ids.ts'
import type { KnownIds } from './known-ids.ts'
import type { Group, Projects } from './projects.ts'
import type { Report } from './report.ts'
import type { Located, SourceLog } from './source-log.ts'

export interface PlannedPost {
  located: Located
  group: Group
  /** The project that has it, or had it until it was removed. */
  knownIn?: string
}

export interface Plan {
  /** By the source's id. */
  posts: Map<string, PlannedPost>
  /** Oldest first, but none before its post. */
  events: Located[]
}

async function planPosts(
  log: SourceLog,
  known: KnownIds,
  projects: Projects,
  report: Report,
): Promise<Plan['posts']> {
  const posts: Plan['posts'] = new Map()
  for (const located of log.events) {
    const { origin } = located
    if (!origin) continue
    const id = recordIdOf(located)
    const knownIn = known.projectOf(id)
    if (log.removed.has(located.id)) {
      report.note(knownIn && (await readThread(knownIn, id)) ? 'removedThereButHere' : 'removedThere', id)
      continue
    }
    const group = projects.groupOf(origin)
    group.projectId ||= knownIn ?? ''
    if (origin.issue) group.issues.add(origin.issue.toUpperCase())
    posts.set(located.id, { located, group, knownIn })
  }
  return posts
}

export async function planImport(
  log: SourceLog,
  known: KnownIds,
  projects: Projects,
  report: Report,
): Promise<Plan> {
  const posts = await planPosts(log, known, projects, report)
  for (const located of log.events.filter(({ type }) => type === 'amend')) {
    const event = log.read(located)
    if (event.type === 'amend' && event.issue)
      posts.get(event.post)?.group.issues.add(event.issue.toUpperCase())
  }
  const events = log.events.filter(({ type, id, post = id }) => {
    if (type === 'issue' || posts.has(post)) return true
    if (!log.removed.has(post)) report.note('orphans', id)
    return false
  })
  // A machine whose clock is behind can answer before the post was made.
  const turnOf = ({ at, post }: Located): number =>
    post === undefined ? at : Math.max(at, (posts.get(post)?.located.at ?? 0) + 0.5)
  return { posts, events: events.sort((a, b) => turnOf(a) - turnOf(b)) }
}
