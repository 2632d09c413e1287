import { readSync } from 'node:fs'
import { crypto } from '../config/digest.ts'
import { CHUNK_BYTES } from './layout.ts'
import type { Tree, TreeEntry } from './read-object.ts'
import { writeObject, writeTree, writeWrapped } from './write-object.ts'

const HEADER_ROOM = 16

export interface WrittenFile {
  entry: TreeEntry
  sha256: string
  size: number
}

function fill(descriptor: number, into: Buffer, position: number): number {
  let filled = 0
  while (filled < into.length) {
    const count = readSync(descriptor, into, filled, into.length - filled, position + filled)
    if (count === 0) break
    filled += count
  }
  return filled
}

async function joined(chunks: readonly TreeEntry[]): Promise<TreeEntry> {
  const numbered: Tree = new Map(chunks.map((chunk, index) => [String(index).padStart(4, '0'), chunk]))
  return chunks.length === 1 && chunks[0] ? chunks[0] : { oid: await writeTree(numbered), isTree: true }
}

/** For content that is in memory already. It makes the same objects as `writeFile`. */
export async function writeBytes(bytes: Buffer): Promise<TreeEntry> {
  const chunks: TreeEntry[] = []
  for (let start = 0; start === 0 || start < bytes.length; start += CHUNK_BYTES)
    chunks.push({ oid: await writeObject('blob', bytes.subarray(start, start + CHUNK_BYTES)), isTree: false })
  return joined(chunks)
}

/** Stores a file's first `length` bytes through one buffer, so memory stays flat whatever its size. */
export async function writeFile(descriptor: number, length: number): Promise<WrittenFile> {
  const buffer = Buffer.allocUnsafe(HEADER_ROOM + Math.min(length, CHUNK_BYTES))
  const hash = crypto().createHash('sha256')
  const chunks: TreeEntry[] = []
  let size = 0
  let count: number
  do {
    count = fill(descriptor, buffer.subarray(HEADER_ROOM, HEADER_ROOM + length - size), size)
    size += count
    hash.update(buffer.subarray(HEADER_ROOM, HEADER_ROOM + count))
    const header = `blob ${count}\0`
    buffer.write(header, HEADER_ROOM - header.length, 'latin1')
    // Media is compressed already.
    const oid = await writeWrapped(buffer.subarray(HEADER_ROOM - header.length, HEADER_ROOM + count), 0)
    chunks.push({ oid, isTree: false })
  } while (count === CHUNK_BYTES && size < length)

  return { entry: await joined(chunks), sha256: hash.digest('hex'), size }
}
