import { strings } from '../text/strings.ts'
import { problems as english, type ProblemWords } from './problem-words.ts'

type Wording = (words: ProblemWords) => string

export const problemWords: ProblemWords = strings.problems

/** Why a file cannot be shown. `message` is in English, for the agent. */
export class Problem extends Error {
  /** In the person's language. */
  readonly shown: string
  readonly inFile: boolean

  constructor(wording: Wording, inFile: boolean) {
    super(wording(english))
    this.shown = wording(problemWords)
    this.inFile = inFile
  }
}

/** The file itself is wrong, so the agent can fix it. */
export const fault = (wording: Wording): Problem => new Problem(wording, true)

/** The file may be fine: the network, this browser or a missing converter is in the way. */
export const obstacle = (wording: Wording): Problem => new Problem(wording, false)

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** From the watcher's reason for not converting a file. */
export function conversionProblem(reason: string): Problem {
  if (reason.includes('needs ffmpeg')) return obstacle((words) => words.needsFfmpeg)
  const isMachine = /unknown (?:en|de)coder|(?:en|de)coder .*not found|no space|disk|dailies status/i.test(
    reason,
  )
  return new Problem((words) => words.conversion(reason), !isMachine)
}
