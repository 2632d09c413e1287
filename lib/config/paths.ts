import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'

/** The package's own folder. Bundles sit at the same depth as this file. */
export const installRoot: string = resolve(import.meta.dirname, '../..')

let home: string | undefined

// hooks/run.sh works this out too, before Node starts.
export function dataHome(): string {
  if (home) return home
  const { DAILIES_HOME, XDG_DATA_HOME } = process.env
  const shared = XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), '.local/share')
  return (home = resolve(DAILIES_HOME || join(shared, 'dailies')))
}

/** Turns this process, and those that it starts in the background, to another store. */
export function useDataHome(path: string): void {
  home = path
}

export function storePath(...parts: string[]): string {
  return [dataHome(), 'store.git', ...parts].join('/')
}

/** What only this machine needs: its identity, its sessions and their inboxes. */
export function statePath(...parts: string[]): string {
  return [dataHome(), 'state', ...parts].join('/')
}

/** Derived from the store, and safe to delete. */
export function cachePath(...parts: string[]): string {
  return [dataHome(), 'cache', ...parts].join('/')
}
