import { tolerating, UserError } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { readBytes } from '../config/private-files.ts'
import { MAX_OBJECT_BYTES } from './layout.ts'
import { readPacked } from './packed-reader.ts'

export const MISSING_OBJECT = 'object-missing'

export interface TreeEntry {
  oid: string
  isTree: boolean
}
export type Tree = Map<string, TreeEntry>

export function zlib(): typeof import('node:zlib') {
  return process.getBuiltinModule('node:zlib')
}

export async function readObject(oid: string): Promise<Buffer> {
  const loose = readBytes(`${storePath()}/objects/${oid.slice(0, 2)}/${oid.slice(2)}`)
  if (loose) {
    const options = { chunkSize: Math.max(loose.length, 4096), maxOutputLength: MAX_OBJECT_BYTES }
    const wrapped = tolerating(['ERR_BUFFER_TOO_LARGE'], () => zlib().inflateSync(loose, options))
    if (wrapped) return wrapped.subarray(wrapped.indexOf(0) + 1)
  }
  const packed = await readPacked(oid)
  if (packed) return packed
  throw new UserError(
    MISSING_OBJECT,
    `The store lacks object ${oid}. Run "dailies git fsck" to see the damage.`,
  )
}

export async function readTree(oid: string | undefined): Promise<Tree> {
  const tree: Tree = new Map()
  if (oid === undefined) return tree
  const bytes = await readObject(oid)
  for (let start = 0; start < bytes.length;) {
    const nameStart = bytes.indexOf(0x20, start) + 1
    const nameEnd = bytes.indexOf(0, nameStart)
    if (nameStart === 0 || nameEnd < 0) throw new Error(`Object ${oid} is not a tree.`)
    const entry = { oid: bytes.toString('hex', nameEnd + 1, nameEnd + 21), isTree: bytes[start] === 0x34 }
    tree.set(bytes.toString('utf8', nameStart, nameEnd), entry)
    start = nameEnd + 21
  }
  return tree
}

export async function rootTreeOf(commit: string | undefined): Promise<string | undefined> {
  return commit && (await readObject(commit)).toString('latin1', 'tree '.length, 'tree '.length + 40)
}
