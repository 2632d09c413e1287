import { FORMAT } from '../../schemas/format.ts'
import { ID_PREFIX, idAt, RANDOM_DIGITS, timeOf } from '../../schemas/ids.ts'
import { LIMITS } from '../../schemas/limits.ts'
import type { Envelope } from '../../schemas/envelope.ts'
import { randomHex } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { machineName } from '../config/settings.ts'
import { commitIdentity, commitMessage, encodeRecord, type Description } from './encode-record.ts'
import { hourOf, RECORD_FILE } from './layout.ts'
import { readTree, rootTreeOf, type Tree } from './read-object.ts'
import { advanceRef } from './ref-lock.ts'
import { refName, type Stream } from './refs.ts'
import { authorName, ensureStore, writerId } from './repository.ts'
import { writeObject, writeTree } from './write-object.ts'
import { whileWriting } from './writers.ts'

export function newId(kind: keyof typeof ID_PREFIX, time: number = Date.now()): string {
  return idAt(ID_PREFIX[kind], time, randomHex(RANDOM_DIGITS))
}

type Signature<Kind> = Pick<Envelope, 'id' | 'time' | 'author' | 'machine' | 'writer'> & {
  format: typeof FORMAT
  kind: Kind
}

/** The part of the envelope that says who wrote a record, and when. */
export function signature<Kind extends keyof typeof ID_PREFIX>(kind: Kind, at?: number): Signature<Kind> {
  const id = newId(kind, at)
  const time = new Date(timeOf(id)).toISOString()
  return { format: FORMAT, id, kind, time, author: authorName(), machine: machineName(), writer: writerId() }
}

async function withSubtree(
  root: string | undefined,
  path: readonly string[],
  subtree: string,
): Promise<string> {
  const [name, ...below] = path
  if (name === undefined) return subtree
  const tree = await readTree(root)
  tree.set(name, { oid: await withSubtree(tree.get(name)?.oid, below, subtree), isTree: true })
  return writeTree(tree)
}

/** Commits one record with its files, and gives its folder's tree. Once this returns, no kill or other writer can lose it. */
export async function appendRecord(
  project: string,
  record: Envelope,
  subject: Description,
  files: Tree = new Map(),
  stream?: Stream,
): Promise<string> {
  const encoded = Buffer.from(encodeRecord(record))
  if (encoded.length > LIMITS.recordBytes) {
    throw new UserError('too-large', 'That is over 8 MiB of text in one record. Split it into several posts.')
  }
  ensureStore()
  return whileWriting(async () => {
    const blob = await writeObject('blob', encoded)
    const folder = await writeTree(new Map(files).set(RECORD_FILE, { oid: blob, isTree: false }))
    const identity = commitIdentity(record)
    await advanceRef(refName(project, record.writer, stream), async (parent) => {
      const tree = await withSubtree(await rootTreeOf(parent), [...hourOf(record.id), record.id], folder)
      const header = `tree ${tree}\n${parent ? `parent ${parent}\n` : ''}author ${identity}\ncommitter ${identity}\n`
      return writeObject('commit', Buffer.from(`${header}\n${commitMessage(record, subject)}`))
    })
    return folder
  })
}
