import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Item } from '../../schemas/records.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { cachedCopy, copyInto, copyTo } from '../feed/copies.ts'
import { isPruned, type Thread } from '../feed/thread.ts'
import type { Arguments } from './arguments.ts'
import { targetOf } from './target.ts'

async function copyOut(thread: Thread, item: Item, to: string): Promise<string> {
  try {
    const stats = statSync(to, { throwIfNoEntry: false })
    if (stats && !stats.isFile() && !stats.isDirectory()) throw new Error('it is not a file or a folder')
    if (item.sideFiles || to.endsWith('/') || stats?.isDirectory())
      return await copyInto(resolve(to), thread.tree, item)
    await copyTo(resolve(to), thread.tree, item)
    return resolve(to)
  } catch (error) {
    if (error instanceof UserError) throw error
    throw new UserError('cannot-write', `Cannot write ${to}: ${messageOf(error)}. Give another --to.`)
  }
}

export async function run(args: Arguments): Promise<void> {
  const { thread, item: named } = await targetOf(args, 'The file')
  const { id, items } = thread.post
  const item = named ?? (items.length === 1 ? items[0] : undefined)
  if (!item) throw args.misuse(`${id} has ${counted(items.length, 'file')}. Name one as POST:N`)
  if (isPruned(thread, item))
    throw new UserError(
      'pruned',
      `${oneLine(item.name)} is no longer kept. "dailies log -- FILE" lists its later versions.`,
    )
  const to = args.get('to')
  const path = await (to ? copyOut(thread, item, to) : cachedCopy(thread.tree, item))
  if (args.has('json')) printJson({ ...item, path })
  else print(path)
}
