// What the store has, or had: a purged record leaves its trailer behind, so it is never imported again.
import { readCommits } from '../store/commits.ts'
import { tipsByProject } from '../store/refs.ts'

export class KnownIds {
  private readonly byProject = new Map<string, Set<string | undefined>>()

  static async read(): Promise<KnownIds> {
    const known = new KnownIds()
    for (const [project, tips] of tipsByProject()) {
      const commits = await readCommits(Object.values(tips))
      known.byProject.set(project, new Set(commits.map(({ record }) => record)))
    }
    return known
  }

  isIn(project: string, id: string): boolean {
    return this.byProject.get(project)?.has(id) ?? false
  }

  projectOf(id: string): string | undefined {
    for (const [project, ids] of this.byProject) if (ids.has(id)) return project
    return undefined
  }
}
