// What a session said that it had implemented, and the lines that its recorded edits had added by then.
import type { Recorded } from '../../../schemas/claims.ts'
import type { FileEdit, Located, SessionEvent } from '../../sessions/model/events.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { sentencesOf } from '../statements/sentences.ts'

const SAYS_IT_IS_DONE =
  /^[^\p{L}`]*(?:(?:done|ok|okay)\W+)?(?:(?:I|we)(?:['’]ve| have)? )?(?:(?:now|also|just|successfully) )*(?:implemented|added|created|wrote|written|introduced|fixed|refactored|extracted|wired)\b\W* \S+|(?:実装|追加|作成|修正)しました/iu
const MAX_LINE = 400

export interface WorkStatement extends Recorded {
  quote: string
  step: number
}

/** Its line is that of the edit's record. It stood from one step of the session until another. */
export interface AddedLine extends Recorded {
  path: string
  text: string
  from: number
  until: number
}

export interface Work {
  statements: WorkStatement[]
  added: AddedLine[]
}

export function stoodAt({ from, until }: AddedLine, { step }: WorkStatement): boolean {
  return from < step && step < until
}

class AddedLines {
  readonly all: AddedLine[] = []
  private readonly standing = new Map<string, AddedLine[]>()

  take(
    { path, movedTo = path, change, hunks, transcript, line, time }: Located<FileEdit>,
    step: number,
  ): void {
    const lines = this.standing.get(path) ?? []
    if (change !== 'update') for (const gone of lines.splice(0)) gone.until = step
    for (const changed of isSecretFile(movedTo) ? [] : hunks.flatMap((hunk) => hunk.lines)) {
      const text = changed.slice(1, MAX_LINE).trimEnd()
      if (changed.startsWith('+') && text !== '') {
        const added = { transcript, line, time, path: movedTo, text, from: step, until: Infinity }
        lines.push(added)
        this.all.push(added)
      } else if (changed.startsWith('-')) {
        const gone = lines.find(
          (other) => other.until === Infinity && other.from < step && other.text === text,
        )
        if (gone) gone.until = step
      }
    }
    this.standing.delete(path)
    this.standing.set(movedTo, lines)
  }
}

export async function workIn(events: AsyncIterable<SessionEvent>): Promise<Work> {
  const statements: WorkStatement[] = []
  const added = new AddedLines()
  let step = 0
  for await (const event of events) {
    if (event.kind === 'edit') added.take(event, ++step)
    if (event.kind !== 'message' || event.subagent !== undefined) continue
    const { transcript, line, time } = event
    for (const { text: quote, planned } of sentencesOf(event.text))
      if (!planned && !quote.endsWith('?') && SAYS_IT_IS_DONE.test(quote))
        statements.push({ transcript, line, time, quote, step: ++step })
  }
  return { statements, added: added.all }
}
