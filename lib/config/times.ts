import { UserError } from './errors.ts'

const UNIT_MS: Record<string, number> = {
  s: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
}

/** As git takes them: "2 weeks ago", "3.days". */
const UNIT_NAMES: Record<string, [count: number, unit: string]> = {
  second: [1, 's'],
  minute: [1, 'm'],
  hour: [1, 'h'],
  day: [1, 'd'],
  week: [1, 'w'],
  month: [30, 'd'],
  year: [365, 'd'],
}

function shortened(text: string): string {
  const [, amount, name = ''] = /^(\d+)[ .]?([a-z]+?)s?$/.exec(text) ?? []
  const [count, unit] = (Object.hasOwn(UNIT_NAMES, name) && UNIT_NAMES[name]) || []
  return count ? `${Number(amount) * count}${unit}` : text
}

function spanOf(text: string): number | undefined {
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

function dateOf(text: string): number | undefined {
  const [, day, clock = '00:00', zone = ''] =
    /^(\d{4}[-/]\d\d[-/]\d\d)(?:[ t](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? []
  if (!day) return undefined
  const isoDay = day.replaceAll('/', '-')
  // Date would turn 30 February into a day in March.
  if (new Date(isoDay).toJSON()?.slice(0, 10) !== isoDay) return undefined
  const time = Date.parse(`${isoDay}T${clock}${zone.toUpperCase()}`)
  return Number.isNaN(time) ? undefined : time
}

/** A moment in the past as people type it. A date without a zone is local time. */
export function parseMoment(text: string, source: string, now: number = Date.now()): number {
  const typed = text
    .trim()
    .toLowerCase()
    .replace(/^midnight$/, 'today')
    .replace(/^last[ .]/, '1 ')
  const daysBack = ['today', 'yesterday'].indexOf(typed)
  if (daysBack >= 0) {
    const date = new Date(now)
    return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysBack).getTime()
  }
  const span = spanOf(shortened(typed.replace(/[ .]ago$/, '')))
  const moment = span === undefined ? dateOf(typed) : Math.max(0, now - span)
  if (moment !== undefined) return moment
  const cause = /^\d\d?[-/.]\d\d?[-/.]\d+/.test(typed)
    ? 'is ambiguous: day or month first?'
    : 'is not a time.'
  throw new UserError('bad-time', `${source} "${text}" ${cause} Try 2h, 7d, yesterday or 2026-10-01 18:00.`)
}

/** The end of a period. A day given without a time is in the period, all of it. */
export function parseEnd(text: string, source: string, now: number = Date.now()): number {
  const moment = new Date(parseMoment(text, source, now))
  const isDay = /^(?:today|yesterday|[\d/-]{10})$/i.test(text.trim())
  return isDay ? moment.setDate(moment.getDate() + 1) : moment.getTime()
}

/** Short, and without `Intl`, whose first use costs more than a command's whole budget. */
export function ago(time: number, now: number = Date.now()): string {
  const minutes = Math.floor((now - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} d ago`
}
