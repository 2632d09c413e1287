import { posix } from 'node:path'
import type { Item, Picture } from '../../schemas/records.ts'
import {
  ALL_SCOPE,
  DEVLOG_OF,
  WAITING_SCOPE,
  type SiteComment,
  type SiteItem,
  type SitePicture,
  type SitePost,
} from '../../schemas/site.ts'
import type { ItemView } from '../../schemas/views.ts'
import { groupsOf } from '../feed/filing.ts'
import { filesOfItem, pathOf } from '../feed/item-files.ts'
import { headline, openQuestions, type Thread } from '../feed/thread.ts'
import { commentViewsOf, viewOf } from '../feed/view.ts'
import { escapeUrl } from '../media/bundle-paths.ts'
import { THUMBNAIL_WIDTH, VARIANTS, type Variant } from './derived.ts'
import type { VersionFinder } from '../feed/versions.ts'

/** Where files are to be had. The watcher and an export answer differently. */
export interface Addresses {
  /** One of the item's files, by its path among them. */
  file(thread: Thread, item: Item, path: string): string
  derived(thread: Thread, item: Item, variant: Variant): string | undefined
  picture(thread: Thread, note: string, picture: Picture): string
  standalone?(item: Item): string | undefined
  /** Of one item with its side files, or of the whole post. */
  archive(thread: Thread, item?: Item): string | undefined
}

/** The project's scope, then that of the issue or lane, then the session's. */
export function scopePath(projectId: string, post: Parameters<typeof groupsOf>[0]): string[] {
  return [projectId, ...groupsOf(post).map((group) => `${projectId}.${group}`)]
}

export function parseScope(scope: string): { projectId: string; group?: string } | undefined {
  const [, projectId, group] = /^([a-z0-9][a-z0-9-]*)(?:\.([0-9a-f]{16}))?$/.exec(scope) ?? []
  return projectId ? { projectId, group } : undefined
}

/** What counts in "Needs you". An untrusted author cannot call for the person's attention. */
export function waitingQuestions(thread: Thread): number {
  return thread.untrusted ? 0 : openQuestions(thread).length
}

function siteItemOf(thread: Thread, item: ItemView, addresses: Addresses): SiteItem {
  const { sideFiles, ...own } = item
  if (item.pruned) return { ...own, url: '' }
  const derived = (variant: Variant): string | undefined =>
    VARIANTS[variant].suits(item) ? addresses.derived(thread, item, variant) : undefined
  const thumbnail = derived('thumbnail')
  const frames =
    item.kind === 'frames' ? filesOfItem(item).map(({ path }) => escapeUrl(posix.basename(path))) : undefined
  return {
    ...own,
    url: addresses.file(thread, item, pathOf(item)),
    thumbnail: thumbnail ? { url: thumbnail, width: THUMBNAIL_WIDTH } : undefined,
    display: derived('display'),
    poster: derived('poster'),
    playable: derived('playable'),
    standalone: addresses.standalone?.(item),
    frames,
    archive: sideFiles && addresses.archive(thread, item),
  }
}

export function siteCommentsOf(
  thread: Thread,
  addresses: Addresses,
  views = commentViewsOf(thread),
): SiteComment[] {
  return views.map((view) => {
    const withUrl = (picture: Picture): SitePicture => ({
      ...picture,
      url: addresses.picture(thread, view.id, picture),
    })
    return {
      ...view,
      // A note may be shown on a later version, away from its post's own mark.
      untrusted: view.untrusted ?? (view.author === thread.post.author ? thread.untrusted : undefined),
      still: view.still && withUrl(view.still),
      references: view.references?.map(withUrl),
    }
  })
}

function scopesOf(thread: Thread): string[] {
  const { projectId, post, retraction } = thread
  if (retraction || post.edit) return []
  const scopes = [ALL_SCOPE, ...scopePath(projectId, post)]
  if (post.devlog) return scopes.map((scope) => DEVLOG_OF + scope)
  return waitingQuestions(thread) > 0 ? scopes.toSpliced(1, 0, WAITING_SCOPE) : scopes
}

export function sitePostOf(thread: Thread, addresses: Addresses, versionOf: VersionFinder): SitePost {
  const view = viewOf(thread)
  return {
    ...view,
    // The page lays an entry's sections out itself, so it needs only the note that came with them.
    ...(view.devlog && { title: headline(thread.post), note: thread.post.text || undefined }),
    comments: siteCommentsOf(thread, addresses, view.comments),
    items: view.items.map((item) => ({
      ...siteItemOf(thread, item, addresses),
      version: versionOf(item),
    })),
    archive: view.items.some(({ pruned }) => !pruned) ? addresses.archive(thread) : undefined,
    scopes: scopesOf(thread),
    questionsFirst: thread.post.reel && true,
  }
}
