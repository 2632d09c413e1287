// One project under two ids: a checkout from before it had an origin, a copy without one, or an import.
import type { Alias } from '../../schemas/records.ts'
import { ALIASES } from '../feed/filing.ts'
import { knownProjectIds } from '../project/project-id.ts'
import { idsOfProject, joinIds } from '../store/aliases.ts'
import { appendRecord, signature } from '../store/append.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { isOwnRef, STREAMS, tipsOf } from '../store/refs.ts'
import { trustedAuthors } from '../store/trust.ts'

/** The record tells the other machines, which may know either id. */
export async function joinProjects(from: string, into: string): Promise<void> {
  const alias: Alias = { ...signature('alias'), by: 'human', clock: 0, from, into, text: '' }
  for (const project of [from, into]) await appendRecord(project, alias, `alias: ${from} is ${into}`)
  joinIds(from, into)
}

export function hasOwnRecords(project: string): boolean {
  return STREAMS.some((stream) => Object.keys(tipsOf(project, stream)).some(isOwnRef))
}

/** Two projects of this machine are joined only by its own user, since one may go to a remote that the other must not. */
export function followAliases(index: ProjectIndex): void {
  const trusted = trustedAuthors()
  for (const { author, from, into } of index.filedUnder<Alias>(ALIASES).values()) {
    const ids = idsOfProject(index.project)
    if (!trusted.has(author) || ids.includes(from) === ids.includes(into)) continue
    const known = knownProjectIds()
    const isHere = (id: string): boolean =>
      hasOwnRecords(id) || idsOfProject(id).some((one) => known.has(one))
    const other = ids.includes(from) ? into : from
    if (!isHere(other)) joinIds(other, index.project, true)
    else if (!isHere(index.project)) joinIds(index.project, other, true)
  }
}
