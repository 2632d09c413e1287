// What the user may need to do next, once something has been fetched.
import { oneLine } from '../config/plain-text.ts'
import { ALL_POSTS } from '../feed/filing.ts'
import { openFeed } from '../feed/queries.ts'
import { nameInId } from '../project/project-id.ts'
import { quote } from '../shell/quote.ts'
import { idsOfProject } from '../store/aliases.ts'
import { otherAuthors } from '../sync/authors.ts'
import { remoteStates } from '../sync/state.ts'

export async function hintsFor(projectId: string, isNewRemote: boolean): Promise<string[]> {
  const hints = (await otherAuthors())
    .filter(({ trusted }) => !trusted)
    .slice(0, 5)
    .map(({ name }) => oneLine(name, 60))
    .map(
      (name) =>
        `What ${name} writes is shown, and reaches no agent here until you run: dailies trust ${quote(name)}`,
    )
  if (!isNewRemote) return hints
  const ids = idsOfProject(projectId)
  const own = remoteStates().filter(({ projects }) => projects === 'all' || projects.includes(ids[0] ?? ''))
  const offered = [...new Set(own.flatMap(({ offers = [] }) => offers))]
  const isNewHere = (await openFeed(projectId)).days(ALL_POSTS).length === 0
  const others = offered.filter(
    (id) => !ids.includes(id) && (isNewHere || nameInId(id) === nameInId(projectId)),
  )
  if (others.length > 0 && (isNewHere || !offered.some((id) => ids.includes(id))))
    hints.push(
      `The remote holds ${oneLine(others.join(', '), 300)}. If this folder is such a project under another id, run: dailies join ID`,
    )
  return hints
}
