// Pictures of notes that are not stored yet. Too large for localStorage, they are kept in IndexedDB by key.
// Nothing here is loaded on first use: pictures must be kept while the watcher, which serves the scripts, is down.
import { delMany, get, set } from 'idb-keyval'
import { createKey } from '../watcher/message-key.ts'

const making = new Map<string, Promise<Blob | undefined>>()

/** Gives its key at once, so that a note can be sent while its still is being made. */
export function keepPicture(made: Promise<Blob | undefined>): string {
  const key = createKey()
  const picture = made.catch(() => undefined)
  making.set(key, picture)
  void picture
    .then(async (blob) => {
      if (!blob || !making.has(key)) return
      // Safari's private mode cannot store a Blob. Where nothing can be stored, it stays in memory.
      await set(key, { type: blob.type, bytes: await blob.arrayBuffer() })
      making.delete(key)
    })
    .catch(console.warn)
  return key
}

export async function pictureOf(key: string): Promise<Blob | undefined> {
  const kept = making.get(key) ?? (await get<{ type: string; bytes: ArrayBuffer }>(key))
  return kept && 'bytes' in kept ? new Blob([kept.bytes], { type: kept.type }) : kept
}

export function dropPictures(keys: readonly (string | undefined)[]): void {
  const given = keys.filter((key) => key !== undefined)
  for (const key of given) making.delete(key)
  if (given.length > 0) Promise.resolve(given).then(delMany).catch(console.warn)
}

export async function inBase64(key: string): Promise<string | undefined> {
  const picture = await pictureOf(key).catch(() => undefined)
  if (!picture) return undefined
  const reader = new FileReader()
  reader.readAsDataURL(picture)
  await new Promise((resolve) => reader.addEventListener('loadend', resolve))
  return typeof reader.result === 'string' ? reader.result.slice(reader.result.indexOf(',') + 1) : undefined
}
