import { fstatSync } from 'node:fs'
import { UserError } from '../config/errors.ts'
import { writeAll } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { inAgentShell } from '../config/settings.ts'
import type { Arguments } from './arguments.ts'

const COMMAND_NOT_FOUND = 127

function isTerminal(): boolean {
  // node:tty loads the network stack, which a pipe or a file can be spared.
  return fstatSync(1).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(1)
}

export function wantsColour(args: Arguments): boolean {
  const last = args.inOrder.findLast(({ name }) => name === 'color' || name === 'no-color')
  const when = last?.name === 'no-color' ? 'never' : (last?.value ?? 'auto')
  const { NO_COLOR, TERM } = process.env
  return when === 'auto' ? !NO_COLOR && TERM !== 'dumb' && isTerminal() : when === 'always'
}

/** Never in an agent's shell: the hook approves `log` there on the ground that it starts nothing of the user's. */
export function pagerCommand(): string | undefined {
  if (inAgentShell() || !isTerminal()) return undefined
  const { GIT_PAGER, PAGER } = process.env
  const command = GIT_PAGER ?? PAGER ?? 'if command -v less >/dev/null; then exec less; else exec cat; fi'
  return command.trim() === '' || command === 'cat' ? undefined : command
}

/** Takes the next piece only when the reader has room for it, and none once the reader has left. */
export async function writePaged(
  pieces: AsyncIterable<string> | Iterable<string>,
  command: string | undefined,
): Promise<void> {
  if (!command) {
    for await (const piece of pieces) writeAll(1, piece)
    return
  }
  const pager = childProcesses().spawn(command, {
    shell: true,
    stdio: ['pipe', 'inherit', 'inherit'],
    env: { LESS: 'FRX', LV: '-c', ...process.env },
  })
  const ended = new Promise<number | null>((resolve, reject) =>
    pager.on('close', resolve).on('error', reject),
  )
  // Ctrl-C is for the pager. Leaving before it does would leave the terminal in its mode.
  process.on('SIGINT', () => {})
  pager.stdin.on('error', () => {})
  try {
    for await (const piece of pieces) {
      if (await new Promise((resolve) => pager.stdin.write(piece, resolve))) break
    }
  } finally {
    pager.stdin.end()
    await ended
  }
  if (pager.exitCode === COMMAND_NOT_FOUND)
    throw new UserError(
      'no-pager',
      `The pager "${oneLine(command)}" was not found. Set PAGER, or add --no-pager.`,
    )
}
