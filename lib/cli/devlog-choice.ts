import type { Choice } from '../devlog/summary/gather.ts'
import type { Arguments } from './arguments.ts'
import { periodOf } from './period.ts'

/** The period and the issue that the devlog's reading commands are asked for. */
export function choiceOf(args: Arguments, usualDays?: number): Choice {
  const issue = args.get('issue')?.trim()
  if (issue === '') throw args.misuse('--issue needs a key, such as GAME-12')
  return { ...periodOf(args, usualDays), issue }
}
