// What only this machine knows of an issue. None of it is synced or exported.
import { nameFor } from '../config/digest.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile } from '../config/private-files.ts'

export interface Issue {
  projectId: string
  /** As `trackerKey` gives it. */
  key: string
}

/** Where the issue was last named on this machine. Without one, no command is run for it. */
export interface Workplace {
  /** The worktree, then its main checkout, which outlasts it. */
  folders: string[]
  /** A digest of the variables that choose the command and its tracker. */
  variables: string
}

export interface Attempt {
  startedAt: number
  fetchedAt?: number
  error?: string
  /** Set when no command ran: a digest of the settings that named none. */
  idleUnder?: string
}

export const attemptsPath = (): string => statePath('issues', 'attempts')

export function statePathOf(
  kind: 'workplaces' | 'attempts' | 'fetching' | 'writing',
  { projectId, key }: Issue,
): string {
  return statePath('issues', kind, `${projectId}.${nameFor(key)}`)
}

export function workplaceOf(issue: Issue): Workplace | undefined {
  return readJson(statePathOf('workplaces', issue))
}

export function lastAttempt(issue: Issue): Attempt | undefined {
  return readJson(statePathOf('attempts', issue))
}

export function forgetIssuesOf(projectId: string): void {
  for (const folder of [statePath('issues', 'workplaces'), attemptsPath()]) {
    for (const name of listFolder(folder))
      if (name.startsWith(`${projectId}.`)) removeFile(`${folder}/${name}`)
  }
}
