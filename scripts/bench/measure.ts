import { sleep } from '../../lib/config/processes.ts'
import type { Machine } from './machine.ts'

export const ROUNDS = 21
/** For a row that has room to spare in its budget. */
export const ROUNDS_WITH_ROOM = 7
const FEWER_ROUNDS = 5
const UNBUDGETED_ROUNDS = 3
/** A warm sample that takes longer is steady enough alone, unless it has a budget. */
const LONG_MS = 1000
/** Lets the watcher finish with one round before the next is timed. */
const SETTLE_MS = 40

export interface Figure {
  what: string
  unit: 'N' | 'MB' | 'KB' | 's' | 'nodes' | 'ms' | 'times' | '×'
  value: number
  budget?: number
  /** For a figure in N: the same in milliseconds. */
  ms?: number
  /** For a large input: which size of it. */
  column?: string
  hasFailed?: true
}

let mostRounds = ROUNDS

export function takeFewerSamples(): void {
  mostRounds = FEWER_ROUNDS
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN
}

export function timed(action: () => unknown): number {
  const start = performance.now()
  action()
  return performance.now() - start
}

export function inSeconds(what: string, action: () => unknown, budget?: number): Figure {
  return { what, unit: 's', value: timed(action) / 1000, budget }
}

/** At a tenth of a large input and at all of it, so that growth faster than the job shows. */
export async function* atTwoSizes(
  whole: number,
  measure: (size: number) => AsyncIterable<Figure>,
): AsyncGenerator<Figure> {
  for await (const figure of measure(whole / 10)) yield { ...figure, column: 'A tenth of it' }
  for await (const figure of measure(whole)) yield { ...figure, column: 'All of it' }
}

/** The clock that this process shares with the browser. */
export function wallClock(): number {
  return performance.timeOrigin + performance.now()
}

/** A row that fails makes the run fail, but not the rows after it. */
async function unlessFailing(
  what: string,
  sample: () => number | Promise<number>,
): Promise<number | undefined> {
  try {
    return await sample()
  } catch (error) {
    console.error(`${what}:`, error)
    process.exitCode = 1
    return undefined
  }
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
  const wanted = Math.min(rounds, budget === undefined ? UNBUDGETED_ROUNDS : mostRounds)
  // The median of three passes over a first sample that was cold.
  const warmUps = budget === undefined ? 0 : wanted > FEWER_ROUNDS ? 2 : 1
  for (let round = -warmUps; round < wanted; round++) {
    await sleep(budget === undefined ? SETTLE_MS / 2 : SETTLE_MS)
    const startUp = timed(() => machine.run(process.execPath, ['-e', '0'], machine.env))
    const time = await unlessFailing(what, sample)
    if (time === undefined) return { what, unit: 'N', value: 0, budget, hasFailed: true }
    if (round < 0) continue
    startUps.push(startUp)
    samples.push(time)
    if (budget === undefined && round > 0 && time > LONG_MS) {
      samples.shift()
      break
    }
  }
  return { what, unit: 'N', value: median(samples) / median(startUps), budget, ms: median(samples) }
}
