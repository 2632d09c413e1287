// Project ids that name one project. Their refs stay where they are, and are read together.
import { statePath } from '../config/paths.ts'
import { readJson, replaceFile } from '../config/private-files.ts'

interface Joined {
  /** The id that the project goes by here. */
  main: string
  /** Another machine said so. Such an id is read, and nothing of ours is ever sent under it. */
  fetched?: true
}

export type Aliases = Map<string, Joined>

export function readAliases(): Aliases {
  return new Map(readJson<[string, Joined][]>(statePath('aliases.json')))
}

function writeAliases(aliases: Aliases): void {
  replaceFile(statePath('aliases.json'), JSON.stringify([...aliases]), { durable: true })
}

export function mainIdOf(project: string, aliases: Aliases = readAliases()): string {
  return aliases.get(project)?.main ?? project
}

/** Its main id comes first. */
export function idsOfProject(project: string): string[] {
  const aliases = readAliases()
  const main = mainIdOf(project, aliases)
  return [main, ...[...aliases].flatMap(([id, joined]) => (joined.main === main ? [id] : []))]
}

/** Those that the user has made this project's. */
export function chosenIdsOf(project: string): string[] {
  const aliases = readAliases()
  return idsOfProject(project).filter((id) => !aliases.get(id)?.fetched)
}

export function joinIds(from: string, into: string, fetched?: true): void {
  const aliases = readAliases()
  const main = mainIdOf(into, aliases)
  for (const id of idsOfProject(from))
    if (id !== main) aliases.set(id, { main, fetched: fetched ?? aliases.get(id)?.fetched })
  writeAliases(aliases)
}

/** A checkout with this id has appeared. Another machine's word must not file its posts under a project that is already here. */
export function claimId(id: string, isHere: (id: string) => boolean): void {
  const aliases = readAliases()
  const { main, fetched } = aliases.get(id) ?? {}
  if (!main || !fetched) return
  aliases.delete(id)
  writeAliases(aliases)
  if (!chosenIdsOf(main).some(isHere)) joinIds(main, id, true)
}
