// How each remote's last sync went, for the page and for `status`.
import type { SyncState } from '../../schemas/live.ts'
import { remoteStatesPath } from '../config/errands.ts'
import { listFolder, readJson, removeFile, replaceFile } from '../config/private-files.ts'
import { mainIdOf } from '../store/aliases.ts'
import { displayUrl } from '../config/git-urls.ts'
import { EVERY_PROJECT, type Remote } from './remotes.ts'

export interface RemoteState extends SyncState {
  /** Since when every attempt has failed, and when the last one did. */
  failing?: { since: number; at: number }
  /** The ids of all the projects that it had refs of. */
  offers?: string[]
  /** When it was last asked whether strangers can read it, and whether they may. */
  privacy?: { at: number; mayBePublic: boolean }
}

export function stateOf({ name }: Pick<Remote, 'name'>): RemoteState | undefined {
  return readJson(remoteStatesPath(name))
}

export function remoteStates(): RemoteState[] {
  return listFolder(remoteStatesPath()).flatMap((name) => stateOf({ name }) ?? [])
}

export function syncStates(): SyncState[] {
  return remoteStates().map(({ remote, projects, syncedAt, problem, transfer }) => ({
    remote,
    projects,
    syncedAt,
    problem,
    transfer,
  }))
}

export function updateState(remote: Remote, change: Partial<RemoteState>): void {
  const projects = remote.projects.includes(EVERY_PROJECT)
    ? 'all'
    : [...new Set(remote.projects.map((id) => mainIdOf(id)))]
  const state: RemoteState = {
    ...stateOf(remote),
    transfer: undefined,
    ...change,
    remote: displayUrl(remote.url),
    projects,
  }
  replaceFile(remoteStatesPath(remote.name), JSON.stringify(state))
}

export function keepStatesOf(remotes: readonly Remote[]): void {
  for (const name of listFolder(remoteStatesPath()))
    if (!remotes.some((remote) => remote.name === name)) removeFile(remoteStatesPath(name))
}
