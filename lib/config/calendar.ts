// Days and times of day, from text in lower case. Days are counted on the calendar, since not each has 24 hours.
import { DAY_MS } from './durations.ts'

/** The month counts from 0. A date past the month's end runs on into the next. */
type Day = [year: number, month: number, date: number]

interface Clock {
  /** Since midnight, as the clock's face shows it. */
  ms: number
  /** How far east of UTC it was read, in milliseconds. Absent for local time. */
  zone?: number
}

/** A whole day, or a moment, which ends as it starts. */
export interface Stretch {
  start: number
  end: number
}

const MONTHS = 'January February March April May June July August September October November December'
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'
const DAYS_FROM_TODAY = new Map([
  ['tomorrow', 1],
  ['today', 0],
  ['yesterday', -1],
  ['day before yesterday', -2],
])
/** Enough to reach a 29 February. */
const YEARS_BACK = [0, 1, 2, 3, 4, 5, 6, 7, 8]

const CLOCK = /(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.(\d+))?)?|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b\.?)?/
const ZONE = / ?(?:z|utc|gmt|(?:utc|gmt)?([+-])(\d\d):?([0-5]\d))$/

/** The position of the name that begins so, or -1. */
function named(names: string, word = ''): number {
  return word.length < 3 ? -1 : names.split(' ').findIndex((name) => name.toLowerCase().startsWith(word))
}

function exists([year, month, date]: Day): boolean {
  const day = new Date(Date.UTC(year, month, date))
  return day.getUTCMonth() === month && day.getUTCDate() === date
}

/** The time of day and the rest of the text. Undefined when no clock shows such a time. */
function splitClock(text: string): [clock: Clock | undefined, rest: string] | undefined {
  const [found, hours, minutes = '0', seconds = '0', fraction = '', half] = CLOCK.exec(text) ?? []
  if (!found) return [undefined, text]
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours)
  const ms =
    ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(`${fraction}000`.slice(0, 3))
  if (Number(minutes) > 59 || Number(seconds) > 59 || ms > DAY_MS || (half && Number(hours) > 12))
    return undefined
  const rest = text.replace(CLOCK, ' ')
  const [zoned, sign, zoneHours = '0', zoneMinutes = '0'] = ZONE.exec(rest) ?? []
  if (Number(zoneHours) > 23) return undefined
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * 60_000
  return [{ ms, zone: zoned ? zone : undefined }, rest.replace(ZONE, ' ').replace(/(?<=\d)t |\bat /, ' ')]
}

function relativeDays(text: string, now: Date): Day[] | undefined {
  const inDays = (...counts: number[]): Day[] =>
    counts.map((count) => [now.getFullYear(), now.getMonth(), now.getDate() + count])
  const fromToday = DAYS_FROM_TODAY.get(text)
  if (fromToday !== undefined) return inDays(fromToday)
  const monday = -((now.getDay() + 6) % 7)
  if (text === 'this week') return inDays(monday)
  if (text === 'this month') return inDays(1 - now.getDate())
  const [, which, name] = /^(?:(last|this)[ .])?([a-z]+)$/.exec(text) ?? []
  const weekday = named(WEEKDAYS, name)
  if (weekday < 0) return text === '' ? inDays(0, -1) : undefined
  const thisWeek = monday + weekday
  if (which === 'last') return inDays(thisWeek < 0 ? thisWeek : thisWeek - 7)
  return which ? inDays(thisWeek) : inDays(thisWeek, thisWeek - 7)
}

function inYears(year: string | undefined, month: number, date: number, now: Date): Day[] {
  const years = year ? [Number(year)] : YEARS_BACK.map((back) => now.getFullYear() - back)
  return years.map((one): Day => [one, month, date]).filter(exists)
}

/** For numbers with the year last or absent: the days meant if the month is first, and if the day is. */
function eitherOrder(text: string, now: Date): Day[][] {
  const [, first, second, year] = /^(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}))?$/.exec(text) ?? []
  if (!first) return []
  const [a, b] = [Number(first), Number(second)]
  const orders = [inYears(year, a - 1, b, now), a === b ? [] : inYears(year, b - 1, a, now)]
  return orders.filter((days) => days.length > 0)
}

function datedDays(text: string, now: Date): Day[] {
  const [, year, month, date] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? []
  if (year) return inYears(year, Number(month) - 1, Number(date), now)
  const words =
    /^(?<date>\d\d?)(?:st|nd|rd|th)?[ -]?(?:of )?(?<month>[a-z]+)\.?(?:[ -](?<year>\d{4}))?$/.exec(text) ??
    /^(?<month>[a-z]+)\.? ?(?<date>\d\d?)(?:st|nd|rd|th)?(?: (?<year>\d{4}))?$/.exec(text)
  const parts = words?.groups
  if (parts) return inYears(parts.year, named(MONTHS, parts.month), Number(parts.date), now)
  const [only = [], rival] = eitherOrder(text, now)
  return rival ? [] : only
}

function dayWords(text: string): string {
  const words = text.split(/[ ,]+/).filter(Boolean)
  // A weekday before a date adds nothing to it.
  return words.slice(words.length > 1 && named(WEEKDAYS, words[0]) >= 0 ? 1 : 0).join(' ')
}

function stretchOf([year, month, date]: Day, clock: Clock | undefined): Stretch {
  if (!clock)
    return { start: new Date(year, month, date).getTime(), end: new Date(year, month, date + 1).getTime() }
  const moment =
    clock.zone === undefined
      ? new Date(year, month, date, 0, 0, 0, clock.ms).getTime()
      : Date.UTC(year, month, date) + clock.ms - clock.zone
  return { start: moment, end: moment }
}

/** What the text may mean, latest first: "18:00" is today's or yesterday's, and "1 oct" is of any year. */
export function stretchesOf(text: string, now: number): Stretch[] {
  const [clock, rest] = splitClock(text) ?? []
  if (rest === undefined) return []
  const [words, today] = [dayWords(rest), new Date(now)]
  if (!clock && !words) return []
  return (relativeDays(words, today) ?? datedDays(words, today)).map((day) => stretchOf(day, clock))
}

/** The readings of a date such as 01/02/2026, each as it could be typed. Undefined for any other text. */
export function rivalDates(text: string, now: number): string[] | undefined {
  const words = dayWords(splitClock(text)?.[1] ?? '')
  if (/^\d\d?[-/.]\d\d?[-/.]\d\d$/.test(words)) return []
  const year = /\d{4}$/.exec(words) ?? []
  const readings = eitherOrder(words, new Date(now))
    .flatMap((days) => days.slice(0, 1))
    .map(([, month, date]) => [date, monthName(month), ...year].join(' '))
  return readings.length > 1 ? readings : undefined
}

export function monthName(month: number): string {
  return MONTHS.split(' ')[month] ?? ''
}
