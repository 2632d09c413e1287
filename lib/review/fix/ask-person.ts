// One question to the person, in the page and in the terminal at once. The first answer counts.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { isatty } from 'node:tty'
import { programArguments } from '../../config/background.ts'
import { randomHex } from '../../config/digest.ts'
import { UserError } from '../../config/errors.ts'
import { logPath } from '../../config/log.ts'
import { dataHome } from '../../config/paths.ts'
import { oneLine } from '../../config/plain-text.ts'
import { parseWritten, readOrCreate, replaceFile } from '../../config/private-files.ts'
import { inAgentShell } from '../../config/settings.ts'
import type { OptionDraft, QuestionDraft } from '../../feed/draft.ts'
import type { Review } from '../review.ts'
import { ORDER_FILE } from './lasting-stage.ts'
import type { News, Order, Picked } from './sheet-keeper.ts'
import { hintFor, readTyped } from './typed-answer.ts'

/** Its text is redacted already. */
export interface Enquiry {
  title: string
  note?: string
  question: QuestionDraft
}

function lineOf({ label = '', excerpt }: OptionDraft): string {
  return oneLine(excerpt ? `[${excerpt.severity}] ${excerpt.file}:${excerpt.line} ${label}` : label, 300)
}

/** Gives what ends the prompt. */
function prompt({ say }: Review, question: QuestionDraft, onAnswer: (picked: Picked) => void): () => void {
  say(question.text)
  for (const [position, option] of question.options.filter(({ alone }) => !alone).entries())
    say(`${String(position + 1).padStart(3)}. ${lineOf(option)}`)
  say(hintFor(question))
  // Not as a terminal, so that Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false })
  lines.on('line', (line) => {
    const picked = readTyped(line, question)
    if (!picked) return say(`That is not an answer. ${hintFor(question)}`)
    lines.close()
    onAnswer(picked)
  })
  return () => lines.close()
}

/** `folder` outlasts a kill, and stands for this question: with the same one, it is not posted again. */
export async function askPerson(review: Review, folder: string, enquiry: Enquiry): Promise<Picked> {
  const { options, place, session, signal, say } = review
  const { title, note, question } = enquiry
  signal.throwIfAborted()
  const awaitedBy = readOrCreate(join(folder, 'asked'), () => `${Date.now()}-${randomHex(8)}`)
  const order: Order = {
    draft: { title, note, tags: ['review'], files: [], questions: [question], awaitedBy },
    origin: { ...place, session },
    firstAskedAt: parseInt(awaitedBy),
    mayOpenBrowser: options.mayOpenBrowser,
    isThrowaway: !options.archive,
  }
  if (options.archive) replaceFile(join(folder, ORDER_FILE), JSON.stringify(order))
  const throwaway = join(folder, 'store')
  const store = options.archive
    ? { DAILIES_HOME: dataHome() }
    : { DAILIES_HOME: throwaway, DAILIES_PORT: '0' }
  // In its own group, so that after Ctrl-C it can still tidy up.
  const keeper = spawn(process.execPath, programArguments('question'), {
    cwd: '/',
    env: { ...process.env, ...store },
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
  })
  const closed = once(keeper, 'close')
  const send = (message: Order | Picked): void => void keeper.stdin.write(`${JSON.stringify(message)}\n`)
  const stop = (): void => void keeper.stdin.end()
  keeper.stdin.on('error', () => {})
  signal.addEventListener('abort', stop)
  send(order)

  const hasTerminal = isatty(0) && isatty(2) && !inAgentShell()
  let endPrompt: (() => void) | undefined
  let picked: Picked | undefined
  try {
    for await (const line of createInterface({ input: keeper.stdout })) {
      const news = parseWritten<News>(line)
      if (!news) continue
      if ('failure' in news) throw new UserError('question-failed', news.failure)
      if ('picked' in news) picked = news.picked
      else {
        const { url, problem = 'The page cannot be shown.' } = news.shown
        if (!url && !hasTerminal)
          throw new UserError('nobody-to-ask', `${problem} Resume in a terminal, or review with --yes.`)
        say(url ? `Waiting for your answer: ${url}` : problem)
        if (hasTerminal) endPrompt ??= prompt(review, question, send)
      }
    }
  } finally {
    endPrompt?.()
    signal.removeEventListener('abort', stop)
    stop()
    await closed
  }
  signal.throwIfAborted()
  if (!picked) throw new UserError('question-failed', `The wait for your answer broke off. See ${logPath()}.`)
  const labels = picked.choices.flatMap((position) => question.options[position] ?? []).map(lineOf)
  say(`Your answer: ${oneLine([...labels, picked.words].filter(Boolean).join('; '), 400)}`)
  return picked
}
