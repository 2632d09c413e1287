import { UserError } from './errors.ts'

export const DAY_MS = 86_400_000

const UNIT_MS: Record<string, number> = {
  s: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: DAY_MS,
  w: 7 * DAY_MS,
}

/** Milliseconds, for a number with its unit. */
export function spanOf(text: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(s|m|min|h|d|w)$/.exec(text.trim().toLowerCase()) ?? []
  const scale = unit && UNIT_MS[unit]
  return scale ? Number(amount) * scale : undefined
}

/** Milliseconds. A bare number means minutes. */
export function parseDuration(text: string, source: string): number {
  const span = spanOf(text) ?? spanOf(`${text}m`)
  if (span !== undefined) return span
  throw new UserError('bad-duration', `${source} is "${text}", which is not a duration. Try 30s, 10m or 2h.`)
}
