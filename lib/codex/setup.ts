// What `init codex` changes in Codex's home folder. Every file is read and checked before any is written.
import { chmodSync, existsSync, lstatSync, readFileSync, realpathSync, rmdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codexHome } from '../config/client-homes.ts'
import { messageOf, tolerating, UserError } from '../config/errors.ts'
import { dataHome } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { removeFile, replaceFile } from '../config/private-files.ts'
import { findInstallScript, launcherScript } from '../shell/find-install.ts'
import { HOOK_SCRIPT, withHooks } from './hooks-file.ts'
import { withInstructions } from './instructions.ts'
import { withoutWritableRoot, withWritableRoot } from './sandbox-config.ts'

const SIGNATURE = '# Written by "dailies init codex".'
const PROGRAM = 'dailies/dailies'

/** A missing file counts as empty. */
export interface FileUpdate {
  path: string
  before: string
  after: string
}

export interface Setup {
  updates: FileUpdate[]
  /** What the user has to do by hand. */
  advice?: string
}

function read(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })) return ''
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
}

function update(name: string, change: (text: string) => string): FileUpdate {
  const path = join(codexHome(), name)
  try {
    const before = read(path)
    return { path, before, after: change(before) }
  } catch (error) {
    throw new UserError(
      'bad-codex-file',
      `Cannot use ${path}: ${oneLine(messageOf(error), 200)}. Nothing was changed. Put that right, and run this again.`,
    )
  }
}

/** Hooks name these and not the install, so an update changes no hook and asks for no new trust. */
function script(name: string, lines: string | undefined): FileUpdate {
  return update(name, (text) => {
    if (text && !text.includes(SIGNATURE)) throw new Error('another file has that name')
    return lines === undefined ? '' : `#!/bin/sh\n${SIGNATURE}\n${lines}`
  })
}

function hookScript(): string {
  return `${findInstallScript()}
# Codex may have been started from Claude Code's shell.
unset CLAUDE_PID CLAUDE_ENV_FILE CLAUDE_CODE_SESSION_ID CLAUDE_CODE_SESSION_ATTENDED
export DAILIES_CLIENT=codex
[ -z "$found" ] || exec sh "$found/hooks/run.sh" "$@"
`
}

export function planSetup(undo: boolean): Setup {
  const unlessUndoing = (text: string): string | undefined => (undo ? undefined : text)
  let advice: string | undefined
  const config = update('config.toml', (text) => {
    const changed = undo ? withoutWritableRoot(text) : withWritableRoot(text, dataHome())
    if (changed === undefined)
      advice = `config.toml has a permission profile or an inline sandbox table, which is left alone. See that it lets commands write ${dataHome()}.`
    return changed ?? text
  })
  // Codex reads only the first of these that is not empty.
  const overriding = update('AGENTS.override.md', (text) => withInstructions(text, undefined))
  const inUse = overriding.after.trim() ? 'AGENTS.override.md' : 'AGENTS.md'
  const updates = [
    script(HOOK_SCRIPT, unlessUndoing(hookScript())),
    script(PROGRAM, unlessUndoing(launcherScript())),
    update('hooks.json', (text) => withHooks(text, unlessUndoing(join(codexHome(), HOOK_SCRIPT)))),
    ...['AGENTS.override.md', 'AGENTS.md'].map((name) =>
      update(name, (text) =>
        withInstructions(text, name === inUse ? unlessUndoing(join(codexHome(), PROGRAM)) : undefined),
      ),
    ),
    config,
  ].filter(({ before, after }) => before !== after)
  // At no moment may a hook name a script that is not there.
  return { updates: undo ? updates.toReversed() : updates, advice }
}

/** Writes through a link, as into a folder of dotfiles, and keeps the file's mode. */
function write({ path, after }: FileUpdate): void {
  const isOurScript = dirname(path) === dirname(join(codexHome(), PROGRAM))
  if (!after && !lstatSync(path).isSymbolicLink()) {
    removeFile(path)
    if (isOurScript) tolerating(['ENOTEMPTY', 'ENOTDIR'], () => rmdirSync(dirname(path)))
    return
  }
  const target = existsSync(path) ? realpathSync(path) : path
  const mode = isOurScript ? 0o755 : statSync(target, { throwIfNoEntry: false })?.mode
  // Codex would not take an empty file for JSON.
  replaceFile(target, after || (path.endsWith('.json') ? '{}\n' : ''), { durable: true })
  if (mode !== undefined) chmodSync(target, mode)
}

export function applySetup(updates: readonly FileUpdate[]): void {
  const changed = updates.find(({ path, before }) => read(path) !== before)
  if (changed)
    throw new UserError(
      'changed-meanwhile',
      `${changed.path} changed meanwhile. Nothing was written. Run this again.`,
    )
  for (const one of updates) {
    try {
      write(one)
    } catch (error) {
      throw new UserError(
        'cannot-write',
        `Cannot write ${one.path}: ${messageOf(error)}. Check its permissions, and run this again outside any sandbox.`,
      )
    }
  }
}
