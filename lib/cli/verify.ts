import type { Recorded } from '../../schemas/claims.ts'
import type { Verification } from '../../schemas/verify.ts'
import { readClaims } from '../claims/verify/session-claims.ts'
import { UserError } from '../config/errors.ts'
import { printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { isWithin } from '../config/times.ts'
import { render } from '../history/styled.ts'
import type { Arguments } from './arguments.ts'
import { pagerCommand, wantsColour, writePaged } from './pager.ts'
import { periodOf } from './period.ts'
import { createProgress, type Progress } from './progress.ts'
import { sessionsChosen, type Chosen } from './verify-choice.ts'
import { reportLines } from './verify-report.ts'

/** Status 1 says that the command itself failed. */
const CONTRADICTED = 2

async function claimsOf(
  { sessions, secrets, file }: Chosen,
  progress: Progress,
): Promise<Verification['claims']> {
  const claims = new Map<string, Verification['claims'][number]>()
  const passedOver = { lines: 0, sessions: 0 }
  for (const [index, session] of sessions.entries()) {
    progress.show(`Reading session ${index + 1} of ${sessions.length}`)
    const found = await readClaims(await session.open(), secrets)
    if (file !== undefined && !found.hasConversation)
      throw new UserError(
        'no-conversation',
        `${oneLine(file, 300)} is not a transcript: its ${counted(found.tally.lines, 'line')} held no conversation. Give a Claude Code transcript or a Codex rollout, with one JSON record on each line, in UTF-8.`,
      )
    if (file !== undefined) session.id = found.session ?? session.id
    if (found.hasConversation) passedOver.lines += found.tally.broken
    else passedOver.sessions++
    for (const [position, claim] of found.claims.entries()) {
      // A resumed or forked session repeats the records of the one before it.
      const said = [claim.time, claim.kind, claim.quote].join()
      const earlier = claims.get(said)
      if (earlier && earlier.session !== session.id && claim.time) continue
      claims.set(earlier ? `${index} ${position}` : said, { ...claim, session: session.id })
    }
  }
  progress.end()
  if (passedOver.lines > 0) printError(`Passed over ${counted(passedOver.lines, 'broken line')}.`)
  if (passedOver.sessions > 0)
    printError(
      `Passed over ${counted(passedOver.sessions, 'session')} with no Claude Code or Codex conversation.`,
    )
  return [...claims.values()]
}

function nothingFound(args: Arguments): string {
  if (args.has('since')) return 'No session was active in that time. Give an earlier --since, or none.'
  return 'No kept session or Entire checkpoint was found. "dailies devlog sweep" takes in a project\'s earlier sessions, and --transcript reads one file.'
}

export async function run(args: Arguments): Promise<number> {
  const [period, model, inColour] = [periodOf(args), args.get('model'), wantsColour(args)]
  if (model === undefined) args.refuseStray(['budget'], '--model')
  const check =
    model === undefined ? model : (await import('./verify-implemented.ts')).prepareCheck(args, model)
  // One without a time is kept, since leaving it out could hide a contradiction.
  const isWanted = ({ time = '' }: Recorded): boolean =>
    !Date.parse(time) || isWithin(period, Date.parse(time))

  const progress = createProgress()
  const chosen = await sessionsChosen(args, period.since, progress).finally(() => progress.end())
  const claims = (await claimsOf(chosen, progress)).filter(isWanted)
  const { hasFailed, ...byModel } = (await check?.(chosen, isWanted)) ?? { hasFailed: false }
  const verification: Verification = { claims, ...byModel }

  if (chosen.sessions.length === 0) printError(nothingFound(args))
  if (args.has('json')) printJson(verification)
  else if (chosen.sessions.length > 0) {
    const report = render(reportLines(verification, chosen.sessions.length), inColour)
    await writePaged([report], args.has('no-pager') ? undefined : pagerCommand())
  }
  if (args.has('strict') && claims.some(({ verdict }) => verdict === 'contradicted')) return CONTRADICTED
  return hasFailed ? 1 : 0
}
