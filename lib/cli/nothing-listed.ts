// What every command that lists says when it has nothing. It goes to standard error, so that a pipe gets only rows.
import { printError } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { entriesInGroup, feedbackInLane, groupsOf, postsInGroup, postsInLane } from '../feed/filing.ts'
import { withoutHash } from '../project/issue-key.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import type { Arguments } from './arguments.ts'

export function sayNothingListed(args: Arguments, why: string): void {
  if (args.limit() !== 0) printError(why)
}

const LISTS_OF = {
  lane: (lane: string): string[] => [postsInLane(lane.trim()), feedbackInLane(lane.trim())],
  issue: (key: string): string[] =>
    groupsOf({ issue: withoutHash(key), lane: '' }).flatMap((group) => [
      postsInGroup(group),
      entriesInGroup(group),
    ]),
}

/** Not a refusal, as an unknown id is: a script may well ask about a branch or an issue that has no post yet. */
export function warnOfUnknownNames(args: Arguments, indexes: readonly ProjectIndex[]): void {
  const hasRows = (list: string): boolean => indexes.some((index) => index.days(list).length > 0)
  const where = args.has('all') ? 'any' : args.has('project') ? 'that' : 'this'
  for (const [flag, listsOf] of Object.entries(LISTS_OF))
    for (const typed of args.all(flag))
      if (!listsOf(typed).some(hasRows))
        printError(`dailies: No post or entry in ${where} project has the ${flag} "${oneLine(typed)}".`)
}
