// The source knows a project by its name alone. This finds the id that it has here.
import { existsSync } from 'node:fs'
import type { EventOf } from '../../schemas/agent-dailies.ts'
import { codeOf, tolerating } from '../config/errors.ts'
import { findProject } from '../feed/find.ts'
import { findCheckout } from '../project/checkout.ts'
import { placeOf, type Place } from '../project/place.ts'
import { projectIdForName, projectName } from '../project/project-id.ts'
import { mainIdOf } from '../store/aliases.ts'
import type { ImportedProject } from './report.ts'
import type { Origin } from './source-log.ts'
import { absolutePath, likelyRoot } from './source-paths.ts'

const UNUSABLE = ['EACCES', 'ENOTDIR', 'EISDIR', 'ELOOP', 'no-folder']

/** The posts of one name that were made in one checkout here, or in none. */
export interface Group {
  name: string
  checkout?: string
  /** Where an earlier import put them. Otherwise empty until `settle`. */
  projectId: string
  issues: Set<string>
}

export class Projects {
  private readonly groups = new Map<string, Group>()
  private readonly checkouts = new Map<string, Place | undefined>()

  groupOf(post: Origin): Group {
    const checkout = this.checkoutOf(post)?.projectId
    const key = `${checkout} ${post.project}`
    const group = this.groups.get(key) ?? { name: post.project, checkout, projectId: '', issues: new Set() }
    this.groups.set(key, group)
    return group
  }

  rootOf(post: EventOf<'post'>): string | undefined {
    return this.checkoutOf(post)?.root ?? likelyRoot(post)
  }

  /** Gives every group its project, once all posts have been seen. */
  async settle(here: Place): Promise<ImportedProject[]> {
    const groups = [...this.groups.values()]
    const projects = new Map<string, ImportedProject>()
    for (const group of groups) {
      const { name } = group
      // A worktree that has been deleted since belongs with those that are left.
      const local = [group, ...groups].flatMap((other) => (other.name === name ? (other.checkout ?? []) : []))
      if (here.project === name) local.push(here.projectId)
      const id = (group.projectId ||= local[0] ?? (await namedProject(name)))
      projects.set(id, { id, name, hasCheckout: local.includes(id) })
    }
    return [...projects.values()]
  }

  /** The projects whose posts name that issue. */
  withIssue(key: string): string[] {
    return idsOf([...this.groups.values()].filter(({ issues }) => issues.has(key)))
  }

  /** Undefined unless the source has exactly one project. */
  onlyOne(): string | undefined {
    const [first, second] = idsOf([...this.groups.values()])
    return second ? undefined : first
  }

  private checkoutOf({ cwd, project }: Origin): Place | undefined {
    const key = `${cwd}\n${project}`
    if (!this.checkouts.has(key)) this.checkouts.set(key, checkoutAt(absolutePath(cwd), project))
    return this.checkouts.get(key)
  }
}

function idsOf(groups: readonly Group[]): string[] {
  return [...new Set(groups.map(({ projectId }) => projectId))]
}

function checkoutAt(folder: string | undefined, name: string): Place | undefined {
  if (!folder || !existsSync(folder)) return undefined
  return tolerating(UNUSABLE, () =>
    projectName(findCheckout(folder)) === name ? placeOf(folder) : undefined,
  )
}

/** Where `show --project` would refuse a name that two projects have, this takes neither of them. */
export async function namedProject(name: string): Promise<string> {
  const found = await findProject(name).catch((error: unknown) => {
    if (codeOf(error) !== 'ambiguous') throw error
  })
  return found?.projectId ?? mainIdOf(projectIdForName(name))
}
