// `verify --model`.
import type { Recorded } from '../../schemas/claims.ts'
import type { Verification } from '../../schemas/verify.ts'
import { Budget, inDollars, parseDollars } from '../agents/budget.ts'
import { chooseAgent, describeAgent } from '../agents/choice.ts'
import { WorkChecker } from '../claims/implemented/check.ts'
import { workIn } from '../claims/implemented/work.ts'
import { printError } from '../config/output.ts'
import { counted } from '../config/plain-text.ts'
import { readSession } from '../sessions/read/read-session.ts'
import { redacted } from '../sessions/sources/redacted.ts'
import type { Arguments } from './arguments.ts'
import { createProgress } from './progress.ts'
import { VERIFY_DOLLARS } from './specs/verify.ts'
import type { Chosen } from './verify-choice.ts'

export interface Checked extends Required<Pick<Verification, 'implemented' | 'cost'>> {
  /** The client could not be used. A budget that runs out is no failure. */
  hasFailed: boolean
}

type Check = (chosen: Chosen, isWanted: (statement: Recorded) => boolean) => Promise<Checked>

/** In two steps, so that a bad flag or a missing client is refused before anything is fetched or read. */
export function prepareCheck(args: Arguments, model: string): Check {
  const budget = new Budget(parseDollars(args.get('budget') ?? String(VERIFY_DOLLARS)))
  const agent = chooseAgent(model)
  return async ({ sessions, secrets }, isWanted) => {
    printError(
      `Budget: ${inDollars(budget.limit)}. ${describeAgent(agent)} will read redacted statements and added lines.`,
    )
    const trusted = sessions.filter(({ isTrusted }) => isTrusted)
    if (trusted.length < sessions.length)
      printError(
        `It will not read ${counted(sessions.length - trusted.length, 'session')} by authors whom you have not trusted: see "dailies trust".`,
      )
    const [checker, progress] = [new WorkChecker(agent, budget), createProgress()]
    const implemented: Checked['implemented'] = []
    for (const [index, session] of trusted.toReversed().entries()) {
      progress.show(`Asking about session ${index + 1} of ${trusted.length}; ${budget.describe()} spent`)
      const { statements, added } = await workIn(readSession(redacted(await session.open(), secrets)))
      const claims = await checker.check({ statements: statements.filter(isWanted), added })
      implemented.unshift(...claims.map((claim) => ({ ...claim, session: session.id })))
    }
    progress.end()
    const { failure } = checker
    printError(
      failure ? `Some statements were not checked. ${failure.message}` : `Spent ${budget.describe()}.`,
    )
    const cost = { dollars: budget.spent, isEstimate: budget.isEstimate }
    return { implemented, cost, hasFailed: failure !== undefined && failure.code !== 'agent-over-budget' }
  }
}
