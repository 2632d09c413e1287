/** A letter for the kind, `_`, the time in base-36 milliseconds, and six random hex digits. */
export const ID_PATTERN = /^[a-z]_[0-9a-z]{8}[0-9a-f]{6}$/

export const ID_PREFIX = {
  post: 'p',
  item: 'i',
  comment: 'c',
  answer: 'a',
  reply: 'y',
  amendment: 'm',
  receipt: 'd',
  correction: 'e',
  retraction: 'r',
  issue: 's',
  removal: 'x',
  alias: 'l',
  session: 'n',
  transcript: 't',
  label: 'b',
  omission: 'o',
  edit: 'f',
  review: 'w',
} as const

export function idsOfKind(ids: Iterable<string>, kind: keyof typeof ID_PREFIX): string[] {
  return [...ids].filter((id) => id.startsWith(`${ID_PREFIX[kind]}_`))
}

export const PROJECT_ID_PATTERN = /^[a-z0-9][a-z0-9-]{0,63}$/

export const RANDOM_DIGITS = 6

/** The first time that an id cannot hold, in the year 2059. */
export const END_OF_ID_TIME = 36 ** 8

export function idAt(prefix: string, time: number, digits: string): string {
  return `${prefix}_${time.toString(36).padStart(8, '0')}${digits.slice(0, RANDOM_DIGITS)}`
}

export function timeOf(id: string): number {
  return Number.parseInt(id.slice(2, -RANDOM_DIGITS), 36)
}

/** Orders ids by their time, whatever their kind. */
export function compareIds(a: string, b: string): number {
  const [left, right] = [a.slice(2), b.slice(2)]
  return left < right ? -1 : left > right ? 1 : 0
}
