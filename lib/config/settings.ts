import { existsSync, readFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { UserError } from './errors.ts'
import { parseDuration } from './durations.ts'
import { ancestors } from './processes.ts'

export const DEFAULT_PORT = 4777

/** Undefined when the variable is not set. */
export function switchedOn(name: string): boolean | undefined {
  const value = process.env[name]?.trim().toLowerCase()
  return value ? !['0', 'false', 'no', 'off'].includes(value) : undefined
}

export function parsePort(text: string, source: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text)
  throw new UserError(
    'bad-port',
    `${source} is "${text}". Give a port from 1 to 65535, or 0 for any free one.`,
  )
}

export function chosenPort(): number | undefined {
  const text = process.env.DAILIES_PORT
  return text ? parsePort(text, 'DAILIES_PORT') : undefined
}

export function idleTimeoutMs(): number {
  return parseDuration(process.env.DAILIES_IDLE_TIMEOUT || '10m', 'DAILIES_IDLE_TIMEOUT')
}

/** Undefined when sync is to run only by hand. */
export function syncIntervalMs(): number | undefined {
  if (switchedOn('DAILIES_SYNC_INTERVAL') === false) return undefined
  return parseDuration(process.env.DAILIES_SYNC_INTERVAL || '15s', 'DAILIES_SYNC_INTERVAL')
}

export function asMachineName(name: string): string {
  return name.replace(/[^\w.-]/g, '-')
}

export function machineName(): string {
  return asMachineName(process.env.DAILIES_MACHINE || hostname())
}

let insideCodex: boolean | undefined

function codexIsNearer(): boolean {
  for (const { pid, program } of ancestors()) {
    if (String(pid) === process.env.CLAUDE_PID) return false
    if (program.startsWith('codex')) return true
  }
  return inCodexSandbox()
}

/** A client that was started from the other's shell passes on the variables of both. The nearer process is the one that asks. */
export function isInsideCodex(): boolean {
  const { CLAUDE_CODE_SESSION_ID, CODEX_SESSION_ID } = process.env
  return Boolean(CODEX_SESSION_ID) && (!CLAUDE_CODE_SESSION_ID || (insideCodex ??= codexIsNearer()))
}

/** The agent session whose shell this is. */
export function currentSession(): string | undefined {
  const { CLAUDE_CODE_SESSION_ID, CODEX_SESSION_ID, DAILIES_SESSION } = process.env
  return (isInsideCodex() ? CODEX_SESSION_ID : CLAUDE_CODE_SESSION_ID) || DAILIES_SESSION || undefined
}

export function inAgentShell(): boolean {
  return Boolean(currentSession() ?? (process.env.CLAUDECODE || process.env.CODEX_THREAD_ID))
}

/** On Linux with the network allowed, no variable says so, but the sandbox is the first process that can be seen. */
export function inCodexSandbox(): boolean {
  const { CODEX_THREAD_ID, CODEX_SANDBOX, CODEX_SANDBOX_NETWORK_DISABLED } = process.env
  if (CODEX_SANDBOX || CODEX_SANDBOX_NETWORK_DISABLED) return true
  const first = '/proc/1/cmdline'
  return (
    Boolean(CODEX_THREAD_ID) &&
    existsSync(first) &&
    readFileSync(first, 'latin1').includes('codex-linux-sandbox')
  )
}

/** The client's Bash sandbox, where a process that we start is out of the browser's reach. */
export function inSandbox(): boolean {
  return switchedOn('SANDBOX_RUNTIME') ?? inCodexSandbox()
}
