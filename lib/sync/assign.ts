import { chosenIdsOf } from '../store/aliases.ts'
import { withStoreLock } from '../store/store-lock.ts'
import { hasConsent, noteConsent } from './consent.ts'
import {
  EVERY_PROJECT,
  readRemotes,
  readStoreConfig,
  saveRemote,
  withJoinedIds,
  type Remote,
} from './remotes.ts'
import { keepStatesOf, updateState } from './state.ts'
import { whileNotSyncing } from './sync.ts'

/** Takes these projects off the remotes that name them, and puts them on `chosen`, if there is one. */
export function assignRemote(ids: readonly string[], chosen?: Remote, withSessions = false): Promise<void> {
  const without = (list: readonly string[] = []): string[] => list.filter((id) => !ids.includes(id))
  return whileNotSyncing(() =>
    withStoreLock(async () => {
      const remotes = await readRemotes()
      for (const remote of remotes) {
        if (remote.name !== chosen?.name && without(remote.projects).length < remote.projects.length)
          await saveRemote({
            ...remote,
            projects: without(remote.projects),
            sessions: without(remote.sessions),
          })
      }
      const earlier = remotes.find(({ name }) => name === chosen?.name)
      const others = ids.includes(EVERY_PROJECT) ? [] : without(earlier?.sessions)
      const sessions = [...others, ...(withSessions ? ids : [])]
      if (chosen) await saveRemote({ ...chosen, projects: [...without(earlier?.projects), ...ids], sessions })
      noteConsent(await readStoreConfig())
      const now = await readRemotes()
      keepStatesOf(now)
      for (const remote of now) updateState(remote, {})
    }),
  )
}

/** After the user has joined two projects, each remote of either takes both. */
export async function coverJoinedIds(): Promise<void> {
  await withStoreLock(async () => {
    const consented = hasConsent(await readStoreConfig())
    for (const remote of await readRemotes()) await saveRemote(withJoinedIds(remote, chosenIdsOf))
    if (consented) noteConsent(await readStoreConfig())
  })
}
