import type { Parameters } from 'fast-check'

const fuzzSeconds = Number(process.env.FUZZ_SECONDS)

export const isFuzzing = fuzzSeconds > 0

/**
 * How a property is run: always on the same few cases, or under `npm run fuzz` on new ones for a while.
 * A failure prints its seed, and `FUZZ_SEED` runs that again.
 */
export function seeded(seed: number, numRuns: number): Parameters<unknown> {
  if (!isFuzzing) return { seed, numRuns }
  return {
    seed: Number(process.env.FUZZ_SEED ?? Date.now() % 2 ** 31),
    numRuns: Number.MAX_SAFE_INTEGER,
    interruptAfterTimeLimit: fuzzSeconds * 1000,
  }
}
