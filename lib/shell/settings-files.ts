import { existsSync, readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { tolerating, unlessMissing } from '../config/errors.ts'
import { readStart } from './files.ts'

export interface Where {
  projectDir: string
  cwd: string
  home: string
  configDir: string
}

export interface SettingsFile {
  path: string
  /** The folders that a `/path` rule in this file may be relative to. */
  anchors: string[]
}

export const MANAGED_DIR =
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'

const MAX_SETTINGS_BYTES = 16 * 1024 * 1024

/** Client versions differ on which folder is the project's, so every candidate is listed. */
export function settingsFiles({ projectDir, cwd, configDir }: Where, managedDir: string): SettingsFile[] {
  const projects = new Set([projectDir, cwd, ...checkoutsOf(projectDir)])
  return [
    ...managedFiles(managedDir).map((path) => ({ path, anchors: [managedDir, projectDir] })),
    { path: join(configDir, 'settings.json'), anchors: [configDir] },
    ...[...projects].flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => ({
        path: join(folder, '.claude', name),
        anchors: [folder, projectDir],
      })),
    ),
  ]
}

/** A file's deny list and ask list. Undefined when the file exists but cannot be understood. */
export function readRuleLists(path: string): string[][] | undefined {
  try {
    const text = unlessMissing(() => readStart(path, MAX_SETTINGS_BYTES))
    if (text === undefined) return existsSync(path) ? undefined : []
    // Trimming also drops a byte-order mark.
    const { permissions } = JSON.parse(text.trim() || '{}') as { permissions?: Record<string, unknown> }
    const lists = [permissions?.deny ?? [], permissions?.ask ?? []]
    if (!lists.every((list) => Array.isArray(list))) return undefined
    return lists.map((list: unknown[]) => list.filter((rule) => typeof rule === 'string'))
  } catch {
    return undefined
  }
}

function managedFiles(managedDir: string): string[] {
  const dropIns = join(managedDir, 'managed-settings.d')
  const names = tolerating(['ENOENT', 'ENOTDIR', 'EACCES'], () => readdirSync(dropIns)) ?? []
  return [
    join(managedDir, 'managed-settings.json'),
    ...names.filter((name) => /^[^.].*\.json$/.test(name)).map((name) => join(dropIns, name)),
  ]
}

/** The checkout around a folder and, for a linked worktree, the main checkout too. */
function checkoutsOf(folder: string): string[] {
  const marker = join(folder, '.git')
  if (!existsSync(marker)) return dirname(folder) === folder ? [] : checkoutsOf(dirname(folder))
  const pointer = tolerating(['ENOENT', 'EACCES'], () => readStart(marker, 4096)) ?? ''
  const main = /^gitdir: (.+)\/\.git\/worktrees\//.exec(pointer)?.[1]
  return main ? [folder, resolve(folder, main)] : [folder]
}
