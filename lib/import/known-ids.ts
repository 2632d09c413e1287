// What the store has, or had: a purged record leaves its trailer behind, so it is never imported again.
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { codeOf } from '../config/errors.ts'
import { childProcesses } from '../config/processes.ts'
import { tipsByProject } from '../store/refs.ts'
import { gitMissing, isolatedGitEnv } from '../store/repository.ts'

const TRAILER = 'Record: '

async function idsUpTo(tips: readonly string[]): Promise<Set<string>> {
  const git = childProcesses().spawn('git', ['rev-list', '--format=%b', ...tips], {
    env: isolatedGitEnv(),
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const ids = new Set<string>()
  createInterface({ input: git.stdout }).on('line', (line) => {
    // Copied, since a slice would keep all of git's output in memory.
    if (line.startsWith(TRAILER)) ids.add(Buffer.from(line).toString('utf8', TRAILER.length))
  })
  const [status] = await once(git, 'close').catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? gitMissing() : error
  })
  if (status !== 0) throw new Error('The history could not be read. Run "dailies git fsck"')
  return ids
}

export class KnownIds {
  private readonly byProject = new Map<string, Set<string>>()

  static async read(): Promise<KnownIds> {
    const known = new KnownIds()
    for (const [project, tips] of tipsByProject())
      known.byProject.set(project, await idsUpTo(Object.values(tips)))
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
