import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { UserError } from './errors.ts'
import { oneLine } from './plain-text.ts'

export function claudeHome(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude')
}

export function codexHome(): string {
  const home = process.env.CODEX_HOME || join(homedir(), '.codex')
  if (isAbsolute(home)) return home
  throw new UserError('bad-home', `CODEX_HOME is "${oneLine(home)}". Give an absolute path.`)
}
