import { inDollars } from '../agents/budget.ts'
import { printError } from '../config/output.ts'
import type { StageRecord } from '../stages/journal.ts'
import type { Reporter } from '../stages/run.ts'
import { createProgress } from './progress.ts'

function nameOf({ name, round }: StageRecord): string {
  return (round > 1 ? `${name} ${round}` : name).padEnd(9)
}

/** A line on standard error for each stage that ends, and a passing one while it works. */
export function stageReporter(): Reporter & { end(): void } {
  const progress = createProgress()
  return {
    working: (stage, detail = '…') => progress.show(`${nameOf(stage)} ${detail}`),
    finished(stage, outcome, reused) {
      progress.end()
      const time = reused ? 'saved' : `${(stage.milliseconds / 1000).toFixed(1)} s`
      const cost = stage.dollars > 0 ? ` (${inDollars(stage.dollars)})` : ''
      printError(`${nameOf(stage)}${time.padStart(7)}  ${outcome ?? ''}${cost}`.trimEnd())
    },
    end: () => progress.end(),
  }
}
