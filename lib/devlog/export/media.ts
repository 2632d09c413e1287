// An entry's files in an export: where each goes, and how the page shows it.
import { posix } from 'node:path'
import { formatBytes } from '../../../schemas/bytes.ts'
import type { Item, SideFile } from '../../../schemas/records.ts'
import { counted } from '../../config/plain-text.ts'
import { copyTo } from '../../feed/copies.ts'
import type { Side } from '../../feed/entry-words.ts'
import { filesOfItem } from '../../feed/item-files.ts'
import { isPruned, type Thread } from '../../feed/thread.ts'
import { escapeUrl } from '../../media/bundle-paths.ts'
import { needsConversionToDisplay } from '../../media/converters.ts'
import { line } from '../markdown/escape.ts'
import type { PlannedFile } from './folder.ts'

const SLUG_LENGTH = 40

const KIND_NAMES: Partial<Record<Item['kind'], string>> = {
  video: 'video',
  audio: 'sound',
  model: '3D model',
  html: 'page',
}

/** What every file system, host and generator takes unchanged. It may be empty. */
function slug(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  return words.join('-').slice(0, SLUG_LENGTH).replace(/-$/, '')
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join('-')

export class EntryMedia {
  readonly files: PlannedFile[] = []
  readonly pruned: string[] = []
  private readonly thread: Thread
  private readonly folder: string
  private readonly publishable: (name: string) => string

  /** The folder is named by the id, so that its links outlast a corrected title. */
  constructor(thread: Thread, publishable: (name: string) => string) {
    const { id, time } = thread.post
    this.thread = thread
    this.publishable = publishable
    this.folder = `media/${slug(time.slice(0, 10))}-${id.slice(2)}`
  }

  /** Plans the files of one side, and gives the Markdown for each. */
  add(side: Side, items: readonly Item[]): string[] {
    return items.map((item, position) => {
      const { base, name: stem, ext } = posix.parse(this.publishable(item.name))
      const name = line(base)
      if (isPruned(this.thread, item)) {
        this.pruned.push(base)
        return `${name} (no longer kept)`
      }
      const own = joined(side === 'other' ? 'file' : side, String(position + 1), slug(stem))
      // Side files keep their names, by which they are loaded.
      const pathOf = ({ path }: SideFile): string =>
        `${this.folder}/${own}${item.sideFiles ? `/${path}` : slug(ext) && `.${slug(ext)}`}`
      const files = filesOfItem(item)
      for (const file of files)
        this.files.push({
          path: pathOf(file),
          sha256: file.sha256,
          write: (to) => copyTo(to, this.thread.tree, file),
        })

      const address = escapeUrl(pathOf(files[0]))
      if (!['image', 'frames'].includes(item.kind) || needsConversionToDisplay(item.mime))
        return `[${name}](${address}) (${[KIND_NAMES[item.kind], formatBytes(item.size)].filter(Boolean).join(', ')})`
      const picture = `![${side === 'other' ? name : `${name}, ${side}`}](${address})`
      return item.kind === 'frames' ? `${picture} The first of ${counted(files.length, 'frame')}` : picture
    })
  }
}
