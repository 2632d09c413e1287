// One project under two ids: a checkout from before it had an origin, a copy without one, or an import.
import type { Alias } from '../../schemas/records.ts'
import { ALIASES } from '../feed/filing.ts'
import { knownProjectIds } from '../project/project-id.ts'
import { idsOfProject, joinIds } from '../store/aliases.ts'
import { appendRecord, signature } from '../store/append.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { isOwnRef, STREAMS, tipsOf } from '../store/refs.ts'
import { trustedAuthors } from '../store/trust.ts'
import { holdsProject, readRemotes } from './remotes.ts'

/** The record tells the other machines, which may know either id. */
export async function joinProjects(from: string, into: string): Promise<void> {
  const alias: Alias = { ...signature('alias'), by: 'human', clock: 0, from, into, text: '' }
  for (const project of [from, into]) await appendRecord(project, alias, `alias: ${from} is ${into}`)
  joinIds(from, into)
}

export function hasOwnRecords(project: string): boolean {
  return STREAMS.some((stream) => Object.keys(tipsOf(project, stream)).some(isOwnRef))
}

/** Never so that a project of this machine would start to go to a remote that the user did not set for it. */
export async function followAliases(index: ProjectIndex): Promise<void> {
  const trusted = trustedAuthors()
  for (const { author, from, into } of index.filedUnder<Alias>(ALIASES).values()) {
    const ids = idsOfProject(index.project)
    if (!trusted.has(author) || ids.includes(from) === ids.includes(into)) continue
    const [remotes, known] = [await readRemotes(), knownProjectIds()]
    const isFromHere = (id: string): boolean =>
      hasOwnRecords(id) || idsOfProject(id).some((one) => known.has(one))
    const wouldLeak = (ours: string, other: string): boolean =>
      isFromHere(ours) && remotes.some((remote) => holdsProject(remote, other) && !holdsProject(remote, ours))
    if (!wouldLeak(into, from) && !wouldLeak(from, into)) joinIds(from, into)
  }
}
