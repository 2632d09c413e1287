import { oneLine } from '../config/plain-text.ts'

const EXAMPLES = 3
/** Event types come from the source, so there could be any number of them. */
const MOST_UNKNOWN_TYPES = 50

export type Added =
  | 'posts'
  | 'entries'
  | 'comments'
  | 'answers'
  | 'verdicts'
  | 'corrections'
  | 'retractions'
  | 'issues'
  | 'receipts'

export type Problem =
  | 'brokenLines'
  | 'orphans'
  | 'missingFiles'
  | 'corruptFiles'
  | 'unreadableFiles'
  | 'tooLarge'
  | 'shortened'
  | 'renamed'
  | 'removedThere'
  | 'removedThereButHere'
  | 'removedHere'

export interface ImportedProject {
  id: string
  name: string
  /** False when no checkout of it was found on this machine. */
  hasCheckout: boolean
}

/** What an import did, in the shape that `--json` prints. */
export class Report {
  readonly added: Record<Added, number> = {
    posts: 0,
    entries: 0,
    comments: 0,
    answers: 0,
    verdicts: 0,
    corrections: 0,
    retractions: 0,
    issues: 0,
    receipts: 0,
  }
  /** Events that an earlier import brought. */
  alreadyHere = 0
  /** Added feedback that no agent has had yet. */
  queued = 0
  projects: ImportedProject[] = []
  readonly unknownTypes: Record<string, number> = Object.create(null) as Record<string, number>
  readonly problems: Partial<Record<Problem, { count: number; examples: string[] }>> = {}
  /** These are left where they are. */
  transcripts = 0

  note(problem: Problem, example: string): void {
    const found = (this.problems[problem] ??= { count: 0, examples: [] })
    if (found.count++ < EXAMPLES) found.examples.push(oneLine(example, 200))
  }

  noteUnknown(type: string): void {
    const short = oneLine(type, 40)
    const hasRoom = short in this.unknownTypes || Object.keys(this.unknownTypes).length < MOST_UNKNOWN_TYPES
    const name = hasRoom ? short : 'others'
    this.unknownTypes[name] = (this.unknownTypes[name] ?? 0) + 1
  }
}
