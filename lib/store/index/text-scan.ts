// A search reads every day's text in the worst case, so it goes through one buffer and makes no garbage.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { unlessMissing } from '../../config/errors.ts'

let buffer = Buffer.alloc(0)

function read(path: string): Buffer {
  const descriptor = unlessMissing(() => openSync(path, 'r'))
  if (descriptor === undefined) return buffer.subarray(0, 0)
  try {
    const { size } = fstatSync(descriptor)
    if (size > buffer.length) buffer = Buffer.allocUnsafe(size * 2)
    return buffer.subarray(0, readSync(descriptor, buffer, 0, size, 0))
  } finally {
    closeSync(descriptor)
  }
}

function keysHolding(rows: Buffer, word: string): Set<string> {
  const keys = new Set<string>()
  const needle = Buffer.from(word)
  for (let at = rows.indexOf(needle); at >= 0;) {
    const start = rows.lastIndexOf(0x0a, at) + 1
    const keyEnd = rows.indexOf(0x20, start)
    const next = keyEnd >= 0 && at < keyEnd ? keyEnd : rows.indexOf(0x0a, at)
    if (keyEnd >= 0 && at > keyEnd) keys.add(rows.toString('latin1', start, keyEnd))
    at = next < 0 ? -1 : rows.indexOf(needle, next)
  }
  return keys
}

/** In a file of rows "\n<key> <text>", the keys that have each word in one of their rows. */
export function keysHoldingAll(path: string, words: readonly string[]): Set<string> {
  const rows = read(path)
  let keys: Set<string> | undefined
  for (const word of words) {
    const holding = keysHolding(rows, word)
    keys = keys ? new Set([...keys].filter((key) => holding.has(key))) : holding
    if (keys.size === 0) break
  }
  return keys ?? new Set()
}
