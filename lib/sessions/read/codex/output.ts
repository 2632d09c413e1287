// Codex tells how a call ended only in the text that it gives the model.
import type { Ending, Outcome } from '../../model/events.ts'
import { asFields, asInteger, asText, isFields, numberIn, parseFields, textOfContent } from '../fields.ts'

/** A patch that was given to the shell has the shell's header and then its own. */
const HEADER =
  /^(?:Wall time: .*\nOutput:\n(?=Exit code:))?(?:Chunk ID:|Exit code:|Wall time|Script \w+)[^]{0,400}?\nOutput:\n{0,2}/
const CUT = /…\d+ (?:tokens|chars) truncated…|\[\.\.\. omitted \d+ of \d+ lines \.\.\.\]/

const WITHOUT_RUNNING: [RegExp, Outcome][] = [
  [
    /^(?:.{0,80}rejected by user|patch rejected|(?:Command|Tool call) blocked by|approval policy is)/,
    'refused',
  ],
  [/^(?:Wall time: .*\n)?aborted\b/, 'cancelled'],
  [
    /^(?:apply_patch verification failed|failed to parse|unsupported (?:custom tool )?call|\w+ failed\b|execution error)/,
    'failed',
  ],
]

const SCRIPT_OUTCOMES = new Map<string | undefined, Outcome>([
  ['failed', 'failed'],
  ['terminated', 'cancelled'],
  ['running', 'running'],
])

export function exited(output: string, exitCode: number | undefined): Ending {
  return { outcome: exitCode ? 'failed' : 'ok', output, exitCode, cut: CUT.test(output) }
}

/** `task` names a process that is still running. */
export function endingOf(recorded: unknown): { ending: Ending; task?: string } {
  const text = textOfContent(isFields(recorded) ? recorded.content : recorded)
  const wrapped = text.startsWith('{"output":') ? parseFields(text) : undefined
  if (wrapped)
    return { ending: exited(asText(wrapped.output) ?? '', asInteger(asFields(wrapped.metadata).exit_code)) }
  const header = HEADER.exec(text)?.[0]
  if (header === undefined) {
    const outcome = WITHOUT_RUNNING.find(([pattern]) => pattern.test(text))?.[1]
    return {
      ending: { outcome: outcome ?? (asFields(recorded).success === false ? 'failed' : 'ok'), output: text },
    }
  }
  const ending = exited(
    text.slice(header.length),
    numberIn(header, /(?:Exit code:|exited with code) (-?\d+)/),
  )
  const script = SCRIPT_OUTCOMES.get(/^Script (\w+)/.exec(header)?.[1])
  if (script) return { ending: { ...ending, outcome: script } }
  const task = /running with session ID (\d+)/.exec(header)?.[1]
  return { ending: task ? { ...ending, outcome: 'running' } : ending, task }
}
