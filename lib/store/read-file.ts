import { UserError } from '../config/errors.ts'
import { CHUNK_BYTES } from './layout.ts'
import { MISSING_OBJECT, readObject, readTree, type Tree } from './read-object.ts'

/** Where a file is: the tree of its record, and its name there. */
export interface FileAddress {
  tree: string
  entry: string
}

let last: { oid: string; tree: Tree } | undefined

/** A record may have thousands of files, which are read one after another. */
async function folderOf(oid: string): Promise<Tree> {
  if (last?.oid !== oid) last = { oid, tree: await readTree(oid) }
  return last.tree
}

/** The bytes from `start` up to, and not including, `end`, a chunk at a time. */
export async function* readFile(address: FileAddress, start = 0, end = Infinity): AsyncGenerator<Buffer> {
  const file = (await folderOf(address.tree)).get(address.entry)
  if (!file) throw new UserError(MISSING_OBJECT, `The store lacks the file ${address.entry}.`)
  if (!file.isTree) {
    yield (await readObject(file.oid)).subarray(start, end)
    return
  }
  let offset = 0
  for (const { oid } of (await readTree(file.oid)).values()) {
    if (offset >= end) return
    if (offset + CHUNK_BYTES > start)
      yield (await readObject(oid)).subarray(Math.max(0, start - offset), end - offset)
    offset += CHUNK_BYTES
  }
}

/** In one buffer, and no more than `maxBytes` of it. */
export async function readWholeFile(address: FileAddress, maxBytes = Infinity): Promise<Buffer> {
  const chunks = []
  for await (const chunk of readFile(address, 0, maxBytes)) chunks.push(chunk)
  return Buffer.concat(chunks)
}
