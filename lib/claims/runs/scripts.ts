// What npm, make, mise and their like say around the tools that a script runs.
import type { ClaimKind } from '../../../schemas/claims.ts'
import { invocationsOf, kindOfScript, type Invocation } from './invocations.ts'
import { stepsOf, type Status } from './line/steps.ts'

const BANNER = /^(?:\[[\w:.-]+\] \$|[>$]|[\w@/.-]+ [\w:-]+\$) (.+)/
/** make and just print a recipe's lines bare. */
const RECIPE =
  /^(?:go|cargo|npx|pytest|python3?|uv|ruff|mypy|golangci-lint|eslint|tsc|mvn|\.\/gradlew|gradle|dotnet|shellcheck|flake8) [\w.-]/
const CHATTER =
  /^(?:$|yarn run v|Done in [\d.]+m?s|Finished in [\d.]+m?s$|npm (?:warn|WARN|notice)|go: downloading |make(?:\[\d+\])?: (?:Entering|Leaving)|Shell cwd was reset|Exit code \d+$)/
const FAILED_TASK =
  /^(?:\[([\w:.-]+)\] ERROR task failed|g?make(?:\[\d+\])?: \*\*\* \[(?:\S+ )?([^\]\s]+)\] Error \d|error: [Rr]ecipe `([^`]+)` failed|error: script "([^"]+)" exited|npm (?:error|ERR!) (?:Lifecycle script `([^`]+)` failed|code ELIFECYCLE|Test failed)|\s?ELIFECYCLE\s|\s?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|error Command failed with exit code|\s?ERROR {2}run failed)/
const MAX_BANNERS = 12
/** A task runner complains last. Further up, the words are a test's. */
const CLOSING_LINES = 14

export interface Announced extends Invocation {
  /** Whether the script cannot have succeeded without it. */
  isRequired: boolean
}

/** The known tools whose command lines were printed before they ran. */
export function announcedIn(lines: readonly string[]): Announced[] {
  const commands: string[] = []
  for (const line of lines) {
    const command = BANNER.exec(line)?.[1] ?? (RECIPE.test(line) ? line : undefined)
    if (command && commands.push(command) === MAX_BANNERS) break
  }
  return commands
    .flatMap((command) => stepsOf(command, 0, []))
    .flatMap(({ words, status }) =>
      invocationsOf(words, undefined).map((found) => ({ ...found, isRequired: status === 0 })),
    )
    .filter(({ reader }) => reader)
}

/** A line that no tool printed. */
export function isChatter(line: string): boolean {
  return CHATTER.test(line) || BANNER.test(line) || RECIPE.test(line)
}

/** What the task runner's own complaint says of a script of this kind. */
export function complaintIn(
  lines: readonly string[],
  kind: ClaimKind,
  isOnlyScript: boolean,
): { status: Status; line: string } | undefined {
  const complaints = lines.slice(-CLOSING_LINES).flatMap((line) => {
    const match = FAILED_TASK.exec(line)
    return match ? [{ line, task: match.slice(1).find(Boolean) }] : []
  })
  const own = complaints.find(({ task }) => task && kindOfScript(task) === kind)
  const [first] = complaints
  if (own) return { status: 'failed', line: own.line }
  if (!first) return undefined
  // The task that failed may be one that this one depends on.
  const isOurs =
    isOnlyScript && (!first.task || (kind === 'build' && !kindOfScript(first.task)) || first.task === 'all')
  if (isOurs) return { status: 'failed', line: first.line }
  return isOnlyScript || !first.task ? { status: 'suspect', line: first.line } : undefined
}
