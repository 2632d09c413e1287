// One run of the tests, and what it showed.
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { TestOutcome } from '../../../schemas/review.ts'
import { runGuarded } from '../../agents/guarded-process.ts'
import { checksIn } from '../../claims/runs/checks.ts'
import { plainText } from '../../config/plain-text.ts'
import type { Review, Step } from '../review.ts'
import { redactorFor } from '../redaction.ts'

const [FIRST_LINES, LAST_LINES, LINE_LENGTH] = [200, 2000, 1000]
const DECIDING_LINES = 12
const TAIL_LENGTH = 20_000
const COMMAND_NOT_FOUND = 127
/** `CI` keeps a runner from watching for changes. */
const SHELL = 'export CI="${CI:-1}"; exec /bin/sh -c "$1" 2>&1'

export interface TestRun {
  status: Exclude<TestOutcome['status'], 'ignored'>
  /** Both redacted: the lines that decide it, and the end of all that it printed. */
  output: string
  tail: string
  /** A program is missing, which no fixer can put right. */
  lacksProgram: boolean
}

export function judge(
  command: string,
  output: string,
  exitCode: number,
  cut: boolean,
): Pick<TestRun, 'status'> & { lines: string[] } {
  const checks = checksIn(command, { outcome: exitCode === 0 ? 'ok' : 'failed', output, exitCode, cut })
  const failed = checks.filter(({ outcome }) => outcome === 'failed')
  const tests = checks.filter(({ kind }) => kind === 'tests')
  const ranNone =
    tests.some(({ doubt }) => doubt === 'no-tests') && !tests.some(({ outcome }) => outcome === 'passed')
  const status = failed.length > 0 ? 'failed' : ranNone ? 'none' : exitCode === 0 ? 'passed' : 'failed'
  const deciding = (status === 'failed' ? failed : tests).flatMap(({ lines }) => lines)
  return {
    status,
    lines: deciding.length > 0 ? deciding : output.trimEnd().split('\n').slice(-DECIDING_LINES),
  }
}

export async function runOnce(review: Review, step: Step, command: string): Promise<TestRun> {
  const { workspace, options, signal } = review
  const redact = redactorFor(workspace)
  const lines: string[] = []
  let cut = false
  signal.throwIfAborted()
  const timeLimit = AbortSignal.timeout(options.timeoutMs)
  const { failure } = await runGuarded({
    program: '/bin/sh',
    args: ['-c', SHELL, 'dailies-tests', command],
    input: '',
    folder: workspace.folder,
    scratch: mkdtempSync(join(step.folder, 'run-')),
    signal: AbortSignal.any([signal, timeLimit]),
    longestLine: LINE_LENGTH,
    onLine(line) {
      lines.push(stripVTControlCharacters(line))
      if (lines.length < FIRST_LINES + 2 * LAST_LINES) return
      lines.splice(FIRST_LINES, LAST_LINES)
      cut = true
    },
  })
  signal.throwIfAborted()
  const printed = plainText(redact(lines.join('\n')))
  const exitCode = failure ? Number(/status (\d+)$/.exec(failure)?.[1] ?? 1) : 0
  const verdict = timeLimit.aborted
    ? { status: 'failed' as const, lines: [`The tests were stopped after ${options.timeoutMs / 1000} s.`] }
    : judge(command, printed, exitCode, cut)
  const output = verdict.lines.join('\n').trim() || `The command ${failure ?? 'printed nothing'}.`
  return {
    status: verdict.status,
    output,
    tail: printed.slice(-TAIL_LENGTH),
    lacksProgram: exitCode === COMMAND_NOT_FOUND,
  }
}
