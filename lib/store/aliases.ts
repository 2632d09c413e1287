// Project ids that name one project. Their refs stay where they are, and are read together.
import { statePath } from '../config/paths.ts'
import { readJson, replaceFile } from '../config/private-files.ts'

/** From each id that was joined to another, to the id that the project goes by here. */
export type Aliases = Map<string, string>

export function readAliases(): Aliases {
  return new Map(readJson<[string, string][]>(statePath('aliases.json')))
}

export function mainIdOf(project: string, aliases: Aliases = readAliases()): string {
  return aliases.get(project) ?? project
}

/** Its main id comes first. */
export function idsOfProject(project: string): string[] {
  const aliases = readAliases()
  const main = mainIdOf(project, aliases)
  return [main, ...[...aliases].flatMap(([id, target]) => (target === main ? [id] : []))]
}

/** False when they were one already. */
export function joinIds(from: string, into: string): boolean {
  const aliases = readAliases()
  const [joining, main] = [idsOfProject(from), mainIdOf(into, aliases)]
  if (joining.includes(main)) return false
  for (const id of joining) aliases.set(id, main)
  replaceFile(statePath('aliases.json'), JSON.stringify([...aliases]), { durable: true })
  return true
}
