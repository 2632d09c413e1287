import { codeOf, messageOf, UserError } from './errors.ts'
import { dataHome } from './paths.ts'
import { inCodexSandbox, inSandbox } from './settings.ts'

function notWritable(detail: string): string {
  const home = dataHome()
  if (inCodexSandbox())
    return `Codex's sandbox does not let Dailies write ${home}. Ask the user to run "dailies init codex" in a terminal, and to start Codex again in workspace-write mode.`
  if (!inSandbox()) {
    return `Cannot write to ${home} (${detail}). Check its permissions, or set DAILIES_HOME to another folder.`
  }
  const setting = JSON.stringify({ sandbox: { filesystem: { allowWrite: [home] } } })
  return `The Bash sandbox does not let Dailies write its store. Ask the user to add sandbox.filesystem.allowWrite to ~/.claude/settings.json: ${setting}`
}

/** Words for a failure that the user can do something about. Undefined for a fault of ours. */
export function explain(error: unknown): string | undefined {
  if (error instanceof UserError) return error.message
  const code = codeOf(error) ?? ''
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
    return `The disk is full (${code}) under ${dataHome()}. What was stored before is whole. Free some space and try again.`
  }
  const refused = ['EROFS', 'EACCES', 'EPERM', 'ENOTDIR'].includes(code)
  // Node reports a folder that it could not make on a read-only disk as missing.
  const noFolder = ['ENOENT', 'EEXIST'].includes(code) && (error as NodeJS.ErrnoException).syscall === 'mkdir'
  return refused || noFolder ? notWritable(messageOf(error)) : undefined
}
