// Every command's times, read and written without `Intl`, whose first use costs more than a command's whole budget.
import { rivalDates, stretchesOf, type Stretch } from './calendar.ts'
import { spanOf } from './durations.ts'
import { UserError } from './errors.ts'
import { fromJapanese } from './japanese-times.ts'
import { oneLine } from './plain-text.ts'

/** From `since` up to, and not including, `until`. An open end is 0 or Infinity. */
export interface Period {
  since: number
  until: number
}

/** As git takes them: "2 weeks ago", "3.days". */
const UNIT_NAMES: Record<string, [count: number, unit: string]> = {
  second: [1, 's'],
  sec: [1, 's'],
  minute: [1, 'm'],
  min: [1, 'm'],
  hour: [1, 'h'],
  hr: [1, 'h'],
  day: [1, 'd'],
  week: [1, 'w'],
  wk: [1, 'w'],
  month: [30, 'd'],
  mo: [30, 'd'],
  year: [365, 'd'],
  y: [365, 'd'],
}

function spanAgo(text: string): number | undefined {
  const span = text.replace(/^(?:last|an?)[ .]/, '1 ').replace(/[ .]ago$/, '')
  const [, amount, name = ''] = /^(\d+(?:\.\d+)?)[ .]?([a-z]+?)s?$/.exec(span) ?? []
  const [count, unit] = (Object.hasOwn(UNIT_NAMES, name) && UNIT_NAMES[name]) || []
  return spanOf(count ? `${Number(amount) * count}${unit}` : span)
}

function normalised(text: string): string {
  const latin = /[^ -~]/.test(text)
    ? fromJapanese(
        text
          .normalize('NFKC')
          .trim()
          .replace(/[−‐–ー]/g, '-'),
      )
    : text
  return latin
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^now$/, '0s')
    .replace(/\bmidnight\b/, '0:00')
    .replace(/\bnoon\b/, '12:00')
}

function refusal(text: string, source: string, now: number): UserError {
  const rivals = rivalDates(normalised(text), now)
  const which = rivals?.length
    ? `Write ${rivals.map((date) => `"${date}"`).join(' or ')}.`
    : 'Write the whole year first, as in 2026-10-01.'
  const cause = rivals
    ? `is ambiguous: day or month first? ${which}`
    : 'is not a time. Try 2h, 7d, yesterday, friday, "1 Oct" or "2026-10-01 18:00".'
  return new UserError('bad-time', `${source} "${oneLine(text)}" ${cause}`)
}

/** The latest reading that has begun, and the one after it, if the text leaves its day, week or year unsaid. */
function read(text: string, source: string, now: number): [meant: Stretch, upcoming?: Stretch] {
  const typed = normalised(text)
  const span = spanAgo(typed)
  if (span !== undefined) {
    const moment = Math.max(0, now - span)
    return [{ start: moment, end: moment }]
  }
  const readings = stretchesOf(typed, now)
  const meant = readings.find(({ start }) => start <= now) ?? readings.at(-1)
  if (!meant) throw refusal(text, source, now)
  return [meant, readings[readings.indexOf(meant) - 1]]
}

/** A moment as people type it. Without a zone it is local time, and a day means its start. */
export function parseMoment(text: string, source: string, now: number = Date.now()): number {
  return read(text, source, now)[0].start
}

/**
 * The values of `--since` and `--until`. A day given as the end is in the period, all of it.
 * Without a start, the period is `usualSpan` long, or else has none.
 */
export function parsePeriod(
  typed: { since?: string; until?: string },
  usualSpan: number = Infinity,
  now: number = Date.now(),
): Period {
  const since = typed.since === undefined ? undefined : parseMoment(typed.since, '--since', now)
  const start = (): string => `--since "${oneLine(typed.since ?? '')}" (${localMinute(since ?? 0)})`
  if (since !== undefined && since > now)
    throw new UserError('bad-time', `${start()} is in the future. It is now ${localMinute(now)}.`)
  const usualStart = (until: number): number => Math.max(0, Math.min(until, now) - usualSpan)
  if (typed.until === undefined) return { since: since ?? usualStart(now), until: Infinity }

  const [meant, upcoming] = read(typed.until, '--until', now)
  if (since === undefined) return { since: usualStart(meant.end), until: meant.end }
  // On a Wednesday, "monday" to "friday" ends on the Friday to come.
  const end = [meant, upcoming].find((one) => one && (one.end > since || one.start === since))
  if (end) return { since, until: end.end }
  throw new UserError(
    'bad-time',
    `--until "${oneLine(typed.until)}" (${localMinute(meant.start)}) is before ${start()}. Swap them, or change one.`,
  )
}

export function isWithin({ since, until }: Period, time: number): boolean {
  return time >= since && time < until
}

/** As 2026-10-01 18:00:00 +0900. */
export function localTime(time: number): string {
  const east = -new Date(time).getTimezoneOffset()
  const local = new Date(time + east * 60_000).toISOString().slice(0, 19).replace('T', ' ')
  const zone = Math.floor(Math.abs(east) / 60) * 100 + (Math.abs(east) % 60)
  return `${local} ${east < 0 ? '-' : '+'}${String(zone).padStart(4, '0')}`
}

export function localMinute(time: number): string {
  return localTime(time).slice(0, 16)
}

export function localDay(time: number): string {
  return localTime(time).slice(0, 10)
}

export function ago(time: number, now: number = Date.now()): string {
  const minutes = Math.floor((now - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} d ago`
}
