import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'

/** The package's own folder. Bundles sit at the same depth as this file. */
export const installRoot: string = resolve(import.meta.dirname, '../..')

// hooks/run.sh works this out too, before Node starts.
export function dataHome(): string {
  const { DAILIES_HOME, XDG_DATA_HOME } = process.env
  if (DAILIES_HOME) return resolve(DAILIES_HOME)
  const shared = XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), '.local/share')
  return join(shared, 'dailies')
}

export function storePath(...parts: string[]): string {
  return join(dataHome(), 'store.git', ...parts)
}

/** What only this machine needs: its identity, its sessions and their inboxes. */
export function statePath(...parts: string[]): string {
  return join(dataHome(), 'state', ...parts)
}

/** Derived from the store, and safe to delete. */
export function cachePath(...parts: string[]): string {
  return join(dataHome(), 'cache', ...parts)
}
