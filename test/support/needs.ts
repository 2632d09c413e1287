import { accessSync, constants } from 'node:fs'
import { delimiter, join } from 'node:path'

export function onPath(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? []
  return names
    .flatMap((name) => (name.startsWith('/') ? [name] : folders.map((folder) => join(folder, name))))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK)
        return true
      } catch {
        return false
      }
    })
}

/** Options for a test that cannot run everywhere. `npm test` lists each skip, and fails on one under CI. */
export function needs(what, available) {
  return available ? {} : { skip: `needs ${what}` }
}
