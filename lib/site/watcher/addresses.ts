// An <img> can send no token and we set no cookie, so each URL is signed. It grants one item, or one post's archive.
import { escapeUrl, unescapeUrl } from '../../media/bundle-paths.ts'
import type { Thread } from '../../feed/thread.ts'
import { pathOf } from '../../feed/item-files.ts'
import { sameSecret, sign } from '../access.ts'
import type { Variant } from '../derived.ts'
import type { Addresses } from '../site-post.ts'

export const WHOLE_POST = 'all'

export interface Granted {
  projectId: string
  post: string
  /** An item's or a note's id, or `WHOLE_POST`. */
  item: string
  path: string
  /** The start of every URL that the signature grants. */
  folder: string
}

export function derivedUrl(fileUrl: string, variant: Variant): string {
  return `${fileUrl}?as=${variant}`
}

function signedFolder(token: string, granted: string): string {
  return `media/${sign(token, granted)}/${granted}/`
}

/** Where an edit's two sides are. */
export function editFolder(token: string, projectId: string, edit: string): string {
  return signedFolder(token, `${projectId}/${edit}/${WHOLE_POST}`)
}

export function signedAddresses(token: string): Addresses {
  const folder = ({ projectId, post }: Thread, item: string): string =>
    signedFolder(token, `${projectId}/${post.id}/${item}`)
  const file: Addresses['file'] = (thread, item, path) => folder(thread, item.id) + escapeUrl(path)
  return {
    file,
    // A clip is converted only once a browser has said that it cannot play it.
    derived: (thread, item, variant) =>
      variant === 'playable' ? undefined : derivedUrl(file(thread, item, pathOf(item)), variant),
    picture: (thread, note, { entry }) => folder(thread, note) + entry,
    archive: (thread, item) => `${folder(thread, item?.id ?? WHOLE_POST)}?zip`,
  }
}

/** Undefined unless the path is signed. */
export function grantOf(token: string, pathname: string): Granted | undefined {
  const parts = pathname.split('/')
  const [, , signature = '', projectId = '', post = '', item = '', ...rest] = parts
  if (!sameSecret(signature, sign(token, `${projectId}/${post}/${item}`))) return undefined
  return {
    projectId,
    post,
    item,
    path: unescapeUrl(rest.join('/')),
    folder: `${parts.slice(0, 6).join('/')}/`,
  }
}
