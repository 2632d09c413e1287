import type { Question } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { print } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { addAnswer, findQuestion } from '../feed/respond.ts'
import { openQuestions, type Thread } from '../feed/thread.ts'
import { describeOption } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { sendFeedback } from './send-feedback.ts'
import { refuseAgents, targetOf } from './target.ts'

function questionMeant(thread: Thread, args: Arguments): Question {
  const { id, questions } = thread.post
  const typed = args.get('question')
  if (typed !== undefined) {
    return (
      questions.find((question) => question.id === typed) ??
      questions[Number(typed) - 1] ??
      findQuestion(thread, typed)
    )
  }
  const question = questions.length === 1 ? questions[0] : openQuestions(thread)[0]
  if (question) return question
  if (questions.length === 0)
    throw new UserError('no-such-question', `${id} asks nothing. Use "dailies comment" for a note.`)
  throw args.misuse('Every question has an answer. To change one, name it with --question')
}

function listOptions({ post }: Thread, question: Question): string {
  return oneLine(question.options.map((option) => describeOption(post, option)).join(', '), 500)
}

export async function run(args: Arguments): Promise<void> {
  refuseAgents('answer')
  const { thread } = await targetOf(args)
  const question = questionMeant(thread, args)
  const letters = args.positionals.slice(1).flatMap((word) => word.match(/[^\s,]+/g) ?? [])
  const choices = letters.map((letter) => {
    const option = question.options.find(({ key }) => key === letter.normalize('NFKC').toUpperCase())
    if (option) return option.id
    throw new UserError(
      'bad-answer',
      `"${oneLine(letter)}" is not an option. Pick from ${listOptions(thread, question)}, and put words in --note.`,
    )
  })
  const answer = await addAnswer(thread, { question: question.id, choices, text: args.get('note') ?? '' })
  sendFeedback(thread, answer, args.has('json'))
  const next = openQuestions(thread).find((open) => open !== question)
  if (next && !args.has('json'))
    print(`Next, ${oneLine(next.id)}: ${oneLine(next.text)} ${listOptions(thread, next)}`)
}
