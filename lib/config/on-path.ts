import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The first of these programs that is installed. Each is a name on PATH, or an absolute path. */
export function onPath(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? []
  return names
    .flatMap((name) => (name.startsWith('/') ? [name] : folders.map((folder) => join(folder, name))))
    .find(existsSync)
}
