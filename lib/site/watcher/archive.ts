import type { ServerResponse } from 'node:http'
import { basename } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { makeZip } from 'client-zip'
import type { Item } from '../../../schemas/records.ts'
import { oneLine } from '../../config/plain-text.ts'
import { filesOfItem } from '../../feed/item-files.ts'
import { headline, isPruned, type Thread } from '../../feed/thread.ts'
import { staysInside } from '../../media/bundle-paths.ts'
import { readFile } from '../../store/read-file.ts'
import { disposition } from './respond.ts'

/** An item with side files is a folder. A name that is taken gets a number. */
function placed(items: readonly Item[]): { name: string; entry: string; size: number }[] {
  const taken = new Set<string>()
  return items.flatMap((item) => {
    const original = staysInside(item.name) ? item.name : item.id
    const wanted = item.sideFiles ? original.replace(/\/index\.html$|\.\w+$/, '') || item.id : original
    let name = wanted
    for (let copy = 2; taken.has(name.toLowerCase()); copy++)
      name = wanted.replace(/(\.\w+)?$/, ` (${copy})$1`)
    taken.add(name.toLowerCase())
    return filesOfItem(item).map(({ path, entry, size }) => ({
      name: item.sideFiles ? `${name}/${path}` : name,
      entry,
      size,
    }))
  })
}

export async function serveArchive(
  thread: Thread,
  item: Item | undefined,
  response: ServerResponse,
): Promise<void> {
  const { post, tree } = thread
  const title = oneLine(
    item ? basename(item.name.replace(/\/index\.html$/, '')) : headline(post),
    80,
  ).replace(/[/\\]/g, '-')
  response.writeHead(200, {
    'content-type': 'application/zip',
    'content-disposition': disposition('attachment', `${title || post.id}.zip`),
  })
  const lastModified = new Date(post.time)
  const files = placed((item ? [item] : post.items).filter((one) => !isPruned(thread, one)))
  function* entries(): Generator<{
    name: string
    size: number
    lastModified: Date
    input: AsyncIterable<Uint8Array>
  }> {
    for (const { name, entry, size } of files)
      yield { name, size, lastModified, input: readFile({ tree, entry }) }
  }
  await pipeline(makeZip(entries()), response)
}
