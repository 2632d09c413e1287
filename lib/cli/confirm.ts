import { createInterface } from 'node:readline'
import { isatty } from 'node:tty'
import { UserError } from '../config/errors.ts'
import { print, printError } from '../config/output.ts'
import { inAgentShell } from '../config/settings.ts'
import type { Arguments } from './arguments.ts'

/** What goes beside the result: with --json, standard output is kept for that. */
export function say(args: Arguments, text: string): void {
  ;(args.has('json') ? printError : print)(text)
}

async function readAnswer(question: string): Promise<string | undefined> {
  // Nobody would ever type into an agent's pipe.
  if (!isatty(0) && inAgentShell()) return undefined
  process.stderr.write(`${question} [y/N] `)
  for await (const line of createInterface({ input: process.stdin })) return line
  process.stderr.write('\n')
  return undefined
}

/** Says what is about to happen, and asks unless --yes was given. Undefined when there is nobody to ask. */
export async function agrees(
  args: Arguments,
  plan: readonly string[],
  question: string,
): Promise<boolean | undefined> {
  say(args, plan.join('\n'))
  const answer = args.has('yes') ? 'yes' : await readAnswer(question)
  return answer === undefined ? answer : /^y(?:es)?$/i.test(answer.normalize('NFKC').trim())
}

export async function confirm(args: Arguments, plan: readonly string[], question: string): Promise<void> {
  const agreed = await agrees(args, plan, question)
  if (!agreed)
    throw new UserError(
      'declined',
      `Nothing was changed.${agreed === undefined ? ' Add --yes to go ahead without being asked.' : ''}`,
    )
}
