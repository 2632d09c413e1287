// Every edit in a few words, in memory, so that counting and placing them reads no file.
import { setImmediate as letOthersRun } from 'node:timers/promises'
import { compareIds } from '../../../schemas/ids.ts'
import { ALL_SCOPE } from '../../../schemas/site.ts'
import { ALL_EDITS, type EditRow } from '../../sessions/edits/filing.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { scopePath } from '../site-post.ts'

/** One session's work in one issue or lane. */
export interface Origin extends Pick<EditRow, 'project' | 'lane' | 'issue' | 'session'> {
  projectId: string
  scopes: string[]
  /** Oldest first. Never empty. */
  entries: Entry[]
}

export interface Entry {
  id: string
  /** The same for the edits of one file in one worktree. */
  file: number
  origin: Origin
}

export class Catalog {
  private readonly projects = new Map<string, Map<string, Origin>>()
  private readonly files = new Map<string, number>()

  origins(scope: string = ALL_SCOPE): Origin[] {
    const all = [...this.projects.values()].flatMap((origins) => [...origins.values()])
    return scope === ALL_SCOPE ? all : all.filter(({ scopes }) => scopes.includes(scope))
  }

  /** Replaces all that is known of the project. */
  async read(index: ProjectIndex): Promise<void> {
    const origins = new Map<string, Origin>()
    for (const day of index.days(ALL_EDITS).toSorted()) {
      const rows = index.listedOn<EditRow>(ALL_EDITS, day).toSorted((a, b) => compareIds(a.id, b.id))
      for (const { id, value } of rows) this.enter(origins, index.project, id, value)
      await letOthersRun()
    }
    this.projects.set(index.project, origins)
  }

  add(projectId: string, id: string, row: EditRow): void {
    const origins = this.projects.get(projectId) ?? new Map<string, Origin>()
    this.projects.set(projectId, origins)
    this.enter(origins, projectId, id, row)
  }

  private enter(origins: Map<string, Origin>, projectId: string, id: string, row: EditRow): void {
    const { project, lane, issue, session, machine, path } = row
    const key = [lane, issue, session].join('\n')
    const origin: Origin = origins.get(key) ?? {
      projectId,
      project,
      lane,
      issue,
      session,
      scopes: scopePath(projectId, row),
      entries: [],
    }
    origins.set(key, origin)
    const name = [projectId, machine, lane, path].join('\n')
    const file = this.files.get(name) ?? this.files.size
    this.files.set(name, file)
    // Nearly always the last, but hooks that run side by side may commit out of order.
    const earlier = origin.entries.findLastIndex((entry) => compareIds(entry.id, id) <= 0)
    if (origin.entries[earlier]?.id !== id) origin.entries.splice(earlier + 1, 0, { id, file, origin })
  }
}
