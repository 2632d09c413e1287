import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { UserError } from './errors.ts'

/** The package's own folder. Bundles sit at the same depth as this file. */
export const installRoot: string = resolve(import.meta.dirname, '../..')

let home: string | undefined

/** A settings file expands no "~". */
function withHome(path: string | undefined): string | undefined {
  return path?.replace(/^~(?=\/)/, homedir)
}

// hooks/run.sh works this out too, before Node starts.
export function dataHome(): string {
  if (home) return home
  const { DAILIES_HOME, XDG_DATA_HOME } = process.env
  const shared = XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), '.local/share')
  const chosen = withHome(DAILIES_HOME) || join(shared, 'dailies')
  if (!isAbsolute(chosen)) {
    throw new UserError(
      'bad-home',
      `DAILIES_HOME is "${chosen}", which would make a store in every folder. Give an absolute path.`,
    )
  }
  return (home = resolve(chosen))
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

/** Outside the store's folder, which a sandboxed command may be allowed to write. */
export function userConfigPath(...parts: string[]): string {
  const { XDG_CONFIG_HOME } = process.env
  const shared = XDG_CONFIG_HOME && isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : join(homedir(), '.config')
  return join(shared, 'dailies', ...parts)
}

export const BAD_CONFIG = 'bad-config'

export function configPath(): string {
  const chosen = withHome(process.env.DAILIES_CONFIG) || userConfigPath('config.json')
  if (isAbsolute(chosen)) return chosen
  throw new UserError(
    BAD_CONFIG,
    `DAILIES_CONFIG is "${chosen}", which any repository could supply. Give an absolute path.`,
  )
}

/** Derived from the store, and safe to delete. */
export function cachePath(...parts: string[]): string {
  return [dataHome(), 'cache', ...parts].join('/')
}
