// Runs the project's tests after the fixes, until they pass or the person has had enough.
import { basename, join } from 'node:path'
import { AWAITING_ANSWER } from '../../../schemas/live.ts'
import type { TestOutcome } from '../../../schemas/review.ts'
import { randomHex } from '../../config/digest.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import { readJson, readOrCreate, replaceFile } from '../../config/private-files.ts'
import type { Review, Step } from '../review.ts'
import { askPerson } from './ask-person.ts'
import { FileLocks } from './file-locks.ts'
import { runFixer } from './fixer.ts'
import { lastingStage } from './lasting-stage.ts'
import { catchUp, readLedger } from './ledger.ts'
import { keepPatch } from './patch.ts'
import { Originals, PrivateCopy, withCopies } from './private-copy.ts'
import { testsTask } from './prompts.ts'
import { redactorFor } from '../redaction.ts'
import { testCommandOf } from './test-command.ts'
import { runOnce, type TestRun } from './test-run.ts'

const MOST_UNASKED_FIXES = 2
const MOST_NAMED_FILES = 8
const SHOWN_LINES = 40
const COURSES = [
  { course: 'retry', label: 'Retry', body: 'Run the tests again, as the files are now.' },
  { course: 'fix', label: 'Fix and retry', body: 'A fixer gets the output and your words.' },
  { course: 'ignore', label: 'Ignore', body: 'Go on with failing tests.' },
  { course: 'abort', label: 'Abort', body: 'Stop here. The fixes are kept, and nothing is committed.' },
] as const

interface Choice {
  course: (typeof COURSES)[number]['course']
  words?: string
  isUnasked?: boolean
}

function outputBlock({ output, tail }: TestRun): string {
  const ending = tail.trimEnd().split('\n').slice(-SHOWN_LINES).join('\n')
  const shown = ending.includes(output.split('\n')[0] ?? '') ? ending : `${output}\n\n${ending}`
  // A fence of its own would end the block.
  return ['```', shown.trimEnd().replaceAll('```', "'''"), '```'].join('\n')
}

async function choose(review: Review, folder: string, command: string, run: TestRun): Promise<Choice> {
  review.say(run.output)
  const { choices, words } = await askPerson(review, folder, {
    title: `The tests fail: ${oneLine(command, 200)}`,
    question: {
      text: 'What now?',
      why: outputBlock(run),
      files: [],
      options: COURSES.map(({ label, body }) => ({ label, body, files: [] })),
    },
  })
  // Words alone can only be meant for a fixer.
  return { course: COURSES[choices[0] ?? -1]?.course ?? 'fix', words }
}

/** Whether it changed anything. */
async function fixTests(
  review: Review,
  step: Step,
  name: string,
  prompt: (summaries: string[]) => string,
  tail: string,
): Promise<boolean> {
  const ledger = readLedger(review)
  const originals = new Originals(review.workspace)
  const named = [...originals.read().keys()]
    .filter((path) => tail.includes(basename(path)))
    .slice(0, MOST_NAMED_FILES)
  // A stranger's fix decides what the tests print, so their limits hold here too.
  const commented = ledger.flatMap((entry) => entry.commented ?? [])
  let isFixed = false
  await withCopies(step, 1, async (folder) => {
    const bench = { review, step, locks: new FileLocks(), copy: new PrivateCopy(folder, originals) }
    const { status, summary } = await runFixer(bench, {
      name,
      phase: 'test',
      title: 'Make the tests pass',
      prompt: prompt(ledger.map((entry) => entry.summary)),
      files: [...ledger.flatMap(({ changes }) => changes.map(({ path }) => path)), ...named],
      commented: commented.length > 0 ? commented : undefined,
    })
    review.say(`Fixer: ${summary}`)
    isFixed = status === 'fixed'
  })
  await keepPatch(review, step.folder)
  return isFixed
}

async function testUntilSettled(review: Review, step: Step, notes: string): Promise<TestOutcome> {
  const exact = testCommandOf(review)
  if (!exact) return { status: 'none', output: 'No test command was found.', attempts: 0 }
  const command = redactorFor(review.workspace)(exact)

  /** So that a resume comes back to the same question, and pays for no fix twice. */
  async function once<T>(name: string, job: () => Promise<T>): Promise<T> {
    const saved = readJson<{ result: T }>(join(notes, name)) ?? { result: await job() }
    replaceFile(join(notes, name), JSON.stringify(saved))
    return saved.result
  }

  // After `--start-at`, the ledger's earlier fixes must not pass for these.
  const series = readOrCreate(join(notes, 'series'), () => randomHex(8))
  let unaskedFixes = 0
  for (let attempts = 1; ; attempts++) {
    const run = await once(`run-${attempts}`, () => {
      review.say(`Running the tests: ${oneLine(command, 400)}`)
      step.progress(oneLine(command))
      return runOnce(review, step, exact)
    })
    const outcome = { status: run.status, command, output: run.output, attempts }
    if (run.status !== 'failed') return outcome
    const { course, words, isUnasked } = await once(`choice-${attempts}`, async (): Promise<Choice> => {
      if (review.options.yes)
        return {
          course: run.lacksProgram || unaskedFixes >= MOST_UNASKED_FIXES ? 'abort' : 'fix',
          isUnasked: true,
        }
      step.progress(AWAITING_ANSWER)
      return choose(review, join(notes, `question-${attempts}`), command, run)
    })
    if (isUnasked) unaskedFixes++
    if (course === 'ignore') return { ...outcome, status: 'ignored' }
    if (course === 'abort') return outcome
    if (course === 'fix') {
      step.progress('Fixing the tests')
      const prompt = (summaries: string[]): string =>
        testsTask(command, `${run.tail}\n${run.output}`, summaries, words)
      const isFixed = await once(`fix-${attempts}`, () =>
        fixTests(review, step, `tests ${series} ${attempts}`, prompt, run.tail),
      )
      if (isUnasked && !isFixed) return outcome
    }
  }
}

/** `failed` also when the person aborts. */
export async function runTests(review: Review): Promise<TestOutcome> {
  await catchUp(review)
  return lastingStage(
    review,
    'test',
    (step, notes) => testUntilSettled(review, step, notes),
    ({ status, command, attempts }) =>
      status === 'none'
        ? command
          ? 'no tests ran'
          : 'no test command found'
        : `${status}, ${counted(attempts, 'run')}`,
  )
}
