import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'

export const ROUNDS = 21
const WARM_UP_ROUNDS = 2
/** Lets the watcher finish with one round before the next is timed. */
const SETTLE_MS = 40

export interface Figure {
  what: string
  unit: 'N' | 'MB' | 'KB' | 's' | 'nodes' | 'ms' | 'times' | '×'
  value: number
  budget?: number
  /** For a figure in N: the same in milliseconds. */
  ms?: number
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN
}

export function timed(action: () => unknown): number {
  const start = performance.now()
  action()
  return performance.now() - start
}

/** The clock that this process shares with the browser. */
export function wallClock(): number {
  return performance.timeOrigin + performance.now()
}

/** The median of `sample`, over the median of `node -e 0` run between the samples, so that load cancels out. */
export async function inStartUps(
  machine: Machine,
  what: string,
  budget: number | undefined,
  sample: () => number | Promise<number>,
  rounds = ROUNDS,
): Promise<Figure> {
  const [samples, startUps]: [number[], number[]] = [[], []]
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    await sleep(SETTLE_MS)
    const startUp = timed(() => machine.run(process.execPath, ['-e', '0'], machine.env))
    const time = await sample()
    if (round < 0) continue
    startUps.push(startUp)
    samples.push(time)
  }
  return { what, unit: 'N', value: median(samples) / median(startUps), budget, ms: median(samples) }
}
