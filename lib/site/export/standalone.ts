import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Item } from '../../../schemas/records.ts'
import { filesOfItem, pathOf } from '../../feed/item-files.ts'
import { localPathOf } from '../../media/bundle-paths.ts'
import { mimeInSite, typeOfName } from '../../media/kinds.ts'

const REFERENCE =
  /((?:\b(?:src|href|poster|data)=|url\(|@import)\s{0,20})(?:"([^"\n]{1,500})"|'([^'\n]{1,500})'|([^\s"')>]{1,500}))/gi

/** A file that is named many times is written in as often, so the whole is bounded. */
const MOST_BYTES = 64 * 1024 * 1024

/** A page that has been copied to `folder`, with what its markup and styles name as data URLs. Scripts' own loads are not seen. */
export function withSideFilesInside(folder: string, item: Item): Buffer {
  const present = new Set(filesOfItem(item).map(({ path }) => path))
  let room = MOST_BYTES

  function inline(path: string, within: readonly string[]): Buffer {
    const text = readFileSync(join(folder, path), 'latin1').replace(
      REFERENCE,
      (whole, lead: string, ...spellings: (string | undefined)[]) => {
        const target = Buffer.from(spellings.slice(0, 3).find(Boolean) ?? '', 'latin1').toString()
        const file = posix.join(posix.dirname(path), localPathOf(target) ?? '')
        if (room < 0 || !present.has(file) || within.includes(file) || typeOfName(file)?.kind === 'html')
          return whole
        const mime = mimeInSite(file) ?? typeOfName(file)?.mime ?? 'application/octet-stream'
        const bytes = mime === 'text/css' ? inline(file, [...within, file]) : readFileSync(join(folder, file))
        room -= bytes.length
        const quote = /["']$/.exec(whole)?.[0] ?? (lead.endsWith('=') ? '"' : '')
        return `${lead}${quote}data:${mime};base64,${bytes.toString('base64')}${quote}`
      },
    )
    return Buffer.from(text, 'latin1')
  }

  return inline(pathOf(item), [])
}
