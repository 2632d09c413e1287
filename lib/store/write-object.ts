import { writeObject as putObject, type PromiseFsClient } from 'isomorphic-git'
import { crypto } from '../config/digest.ts'
import { storePath } from '../config/paths.ts'
import { deflated } from './deflate.ts'
import { putObjectFile } from './object-files.ts'
import type { Tree } from './read-object.ts'
import { showWriterLives } from './writers.ts'

const absent = Object.assign(new Error('absent'), { code: 'ENOENT' })
const reportAbsent = (): Promise<never> => Promise.reject(absent)
const doNothing = (): Promise<void> => Promise.resolve()

/**
 * isomorphic-git writes in place, so a kill would leave half an object. This renames a whole one in.
 * It reports every object as absent, because writing again repairs a damaged one and keeps it from pruning.
 */
const atomicFiles: PromiseFsClient = {
  promises: {
    writeFile: putObjectFile,
    mkdir: doNothing,
    stat: reportAbsent,
    lstat: reportAbsent,
    readFile: reportAbsent,
    readdir: reportAbsent,
    readlink: reportAbsent,
    symlink: reportAbsent,
    unlink: reportAbsent,
    rmdir: reportAbsent,
  },
}

/** Hashes and compresses here: isomorphic-git's own way loads web streams, which triples a command's time. */
export function writeWrapped(wrapped: Buffer, level: number): Promise<string> {
  showWriterLives()
  const oid = crypto().createHash('sha1').update(wrapped).digest('hex')
  const object = deflated(wrapped, level)
  return putObject({ fs: atomicFiles, gitdir: storePath(), format: 'deflated', oid, object })
}

export function writeObject(type: 'blob' | 'tree' | 'commit', content: Buffer): Promise<string> {
  return writeWrapped(Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]), 1)
}

export function writeTree(tree: Tree): Promise<string> {
  // Latin-1 strings of the UTF-8 bytes compare as git compares names; a folder sorts as if it ended in "/".
  const rows = Array.from(tree, ([name, { oid, isTree }]) => {
    const bytes = Buffer.from(name).toString('latin1')
    const row = `${isTree ? '40000' : '100644'} ${bytes}\0${Buffer.from(oid, 'hex').toString('latin1')}`
    return { order: isTree ? `${bytes}/` : bytes, row }
  })
  rows.sort((a, b) => (a.order < b.order ? -1 : 1))
  return writeObject('tree', Buffer.from(rows.map(({ row }) => row).join(''), 'latin1'))
}
