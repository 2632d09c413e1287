// The index's files are append-only rows of "\n<key> <JSON>". A row that is there twice counts once, and
// one that a kill cut short is skipped, so any number of processes may catch the index up at once.
import { END_OF_ID_TIME } from '../../../schemas/ids.ts'
import { nameFor } from '../../config/digest.ts'
import { parseWritten } from '../../config/private-files.ts'
import { remembering } from '../../config/remembering.ts'
import { hourOf } from '../layout.ts'

export function threadFile(root: string): string {
  const [year, month, day, hour] = hourOf(root)
  return `threads/${year}${month}/${day}${hour}`
}

/** By the id's random end, which an abbreviation has too. */
export function idFile(idEnd: string): string {
  return `ids/${idEnd.slice(-2)}`
}

export function keyFile(digest: string): string {
  return `keys/${digest.slice(-2)}`
}

export const listFolderOf = remembering((list: string): string => `lists/${nameFor(list)}`)

export function dayOf(id: string): string {
  const [year, month, day] = hourOf(id)
  return `${year}${month}${day}`
}

/** The day under which a time is filed. One that no id can hold counts as the nearest that can. */
export function dayAt(time: number): string {
  return new Date(Math.min(Math.max(0, time), END_OF_ID_TIME)).toISOString().slice(0, 10).replaceAll('-', '')
}

export function textFile(day: string): string {
  return `text/${day}`
}

export function markFolderOf(set: string): string {
  return `marks/${set}`
}

export function encodeRow(key: string, value: unknown): string {
  return `\n${key} ${JSON.stringify(value)}`
}

/** Gives each row's key and where its value starts, the last row first, and parses nothing. */
export function eachKeyIn(file: Buffer, take: (key: string, valueAt: number) => void): void {
  for (let end = file.length; end > 0;) {
    const start = file.lastIndexOf(0x0a, end - 1) + 1
    const space = file.indexOf(0x20, start)
    if (space > start && space < end) take(file.toString('latin1', start, space), space + 1)
    end = start - 1
  }
}

/** Undefined for a row that was cut short. */
export function valueIn<T>(file: Buffer, valueAt: number): T | undefined {
  const end = file.indexOf(0x0a, valueAt)
  return parseWritten<T>(file.toString('utf8', valueAt, end < 0 ? file.length : end))
}

/** The rows whose key ends with `keyEnd`. */
export function rowsIn<T>(file: Buffer | undefined, keyEnd = ''): [key: string, value: T][] {
  const rows: [string, T][] = []
  if (!file) return rows
  const wanted = `${keyEnd} `
  for (let at = file.indexOf(wanted); at >= 0;) {
    const start = file.lastIndexOf(0x0a, at) + 1
    const next = file.indexOf(0x0a, at)
    const keyEndsAt = at + keyEnd.length
    // The same characters may stand inside a value.
    if (file.indexOf(0x20, start) === keyEndsAt) {
      const value = valueIn<T>(file, keyEndsAt + 1)
      if (value !== undefined) rows.push([file.toString('latin1', start, keyEndsAt), value])
    }
    at = next < 0 ? -1 : file.indexOf(wanted, next)
  }
  return rows
}
