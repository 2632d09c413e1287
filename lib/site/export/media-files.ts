// A post's files, as an export holds them.
import { copyFileSync, chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Item, Picture } from '../../../schemas/records.ts'
import { BYTES_CALLBACK, BYTES_SUFFIX } from '../../../schemas/site.ts'
import { UserError } from '../../config/errors.ts'
import { copyInto, copyTo } from '../../feed/copies.ts'
import { filesOfItem, pathOf } from '../../feed/item-files.ts'
import { isPruned, type Thread } from '../../feed/thread.ts'
import { escapeUrl } from '../../media/bundle-paths.ts'
import { Derivations, VARIANTS, type Variant } from '../derived.ts'
import { adapt, ADAPTED_BYTES, confined, isAdapted } from '../posted-page.ts'
import type { Addresses } from '../site-post.ts'
import { notesOf } from '../../feed/notes.ts'
import { picturesOf } from '../../feed/pictures.ts'
import { withSideFilesInside } from './standalone.ts'

/** A larger file can be fetched from a static host, but not from file://. */
const WRAPPED_BYTES = 64 * 1024 * 1024
/** The page never reads the bytes of these. */
const UNREAD_KINDS: Item['kind'][] = ['frames', 'file']

/** A page on file:// may not fetch, but it may run a script, so this one hands it the file's bytes. */
export function wrapAsScript(path: string): void {
  if (statSync(path).size > WRAPPED_BYTES) return
  writeFileSync(path + BYTES_SUFFIX, `${BYTES_CALLBACK}("${readFileSync(path).toString('base64')}")\n`)
}

export class MediaFiles implements Addresses {
  /** Conversions that could not be made, each with the reason. */
  readonly problems: string[] = []
  private readonly folder: string
  private readonly derivations = new Derivations()
  private made = new Set<string>()

  constructor(folder: string) {
    this.folder = folder
  }

  file(_thread: Thread, item: Item, path: string): string {
    return `media/${item.id}/${escapeUrl(path)}`
  }

  /** Knows only of the thread that was last written. */
  derived(_thread: Thread, item: Item, variant: Variant): string | undefined {
    const path = this.pathOf(item, variant)
    return this.made.has(path) ? path : undefined
  }

  picture(_thread: Thread, note: string, { entry }: Picture): string {
    return `media/${note}/${entry}`
  }

  standalone(item: Item): string | undefined {
    const path = `media/${item.id}.standalone.html`
    return item.kind === 'html' &&
      item.sideFiles &&
      filesOfItem(item).reduce((sum, { size }) => sum + size, 0) <= ADAPTED_BYTES
      ? path
      : undefined
  }

  archive(): undefined {
    return undefined
  }

  async write(thread: Thread): Promise<void> {
    this.made = new Set()
    for (const { record, state } of notesOf(thread).values()) {
      for (const picture of state === 'withdrawn' ? [] : picturesOf(record)) {
        await copyTo(
          join(this.folder, this.picture(thread, record.id, picture)),
          thread.trees.get(record.id) ?? '',
          picture,
        )
      }
    }
    for (const item of thread.post.items.filter((one) => !isPruned(thread, one))) {
      const folder = join(this.folder, 'media', item.id)
      await copyInto(folder, thread.tree, item)
      for (const { path, size } of filesOfItem(item)) {
        const copy = join(folder, path)
        if (isAdapted(item, path) && size <= ADAPTED_BYTES)
          writeFileSync(copy, adapt(readFileSync(copy), item, path))
        if (isAdapted(item, path) === 'html') writeFileSync(copy, confined(readFileSync(copy)))
        if (!UNREAD_KINDS.includes(item.kind) && (item.kind !== 'html' || path === pathOf(item)))
          wrapAsScript(copy)
      }
      const standalone = this.standalone(item)
      if (standalone) writeFileSync(join(this.folder, standalone), withSideFilesInside(folder, item))
      for (const variant of Object.keys(VARIANTS) as Variant[])
        if (VARIANTS[variant].suits(item)) await this.derive(thread, item, variant)
    }
  }

  private pathOf(item: Item, variant: Variant): string {
    return `media/${item.id}.${variant}.${VARIANTS[variant].extension}`
  }

  private async derive({ tree }: Thread, item: Item, variant: Variant): Promise<void> {
    try {
      if (variant === 'playable' && (await this.derivations.playsEverywhere(tree, item))) return
      const path = this.pathOf(item, variant)
      const copy = join(this.folder, path)
      copyFileSync(await this.derivations.make(tree, item, variant), copy)
      // The cache's copy is private, and a web server must be able to read this one.
      chmodSync(copy, statSync(this.folder).mode & 0o666)
      if (variant === 'display' || variant === 'playable') wrapAsScript(copy)
      this.made.add(path)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      if (variant === 'display' || variant === 'playable')
        this.problems.push(`${item.name}: ${error.message}`)
    }
  }
}
