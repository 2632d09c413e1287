import { createReadStream, existsSync, statSync } from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { basename } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { Item, SideFile } from '../../../schemas/records.ts'
import { UserError } from '../../config/errors.ts'
import { filesOfItem } from '../../feed/item-files.ts'
import { readThread } from '../../feed/queries.ts'
import { isPruned, threadWithItem, type Thread } from '../../feed/thread.ts'
import { isKnownMime, mimeInSite, typeOfName } from '../../media/kinds.ts'
import { readFile } from '../../store/read-file.ts'
import { derivedPath, isVariant, VARIANTS, type Derivations, type Variant } from '../derived.ts'
import { adapt, ADAPTED_BYTES, isAdapted } from '../posted-page.ts'
import { grantOf, WHOLE_POST, type Granted } from './addresses.ts'
import { serveEditSide } from './edit-sides.ts'
import { disposition, respond, respondWithRanges } from './respond.ts'
import { ID_PREFIX } from '../../../schemas/ids.ts'
import { withHeldNotes } from '../../feed/view.ts'
import { notesOf } from '../../feed/notes.ts'
import { picturesOf } from '../../feed/pictures.ts'

export interface MediaSite {
  token: string
  derivations: Derivations
}

/** In a frame or in a tab of its own, a posted file has no origin, and can load only its own side files. */
function sandboxFor(host: string, { folder }: Granted): string {
  const own = ['http', 'https'].map((scheme) => `${scheme}://${host}${folder}`).join(' ')
  // A source cannot name an IPv6 address.
  const sources = host.startsWith('[') ? "'self'" : own
  return `sandbox allow-scripts allow-pointer-lock; default-src ${sources} 'unsafe-inline' 'unsafe-eval' data: blob:`
}

/** Only a page's own side files are ever scripts or styles, whatever a record says. */
function contentType(item: Item, file: SideFile): string {
  if (file.entry !== item.entry)
    return (
      (item.kind === 'html' && mimeInSite(file.path)) ||
      (typeOfName(file.path)?.mime ?? 'application/octet-stream')
    )
  if (item.kind === 'text') return 'text/plain; charset=utf-8'
  return isKnownMime(item.mime) ? item.mime : 'application/octet-stream'
}

let recent: { thread: Thread; until: number } | undefined

/** A clip asks for its frames one by one, and its record lists them all. */
async function threadOf({ projectId, post }: Granted): Promise<Thread | undefined> {
  if (recent?.thread.post.id === post && performance.now() < recent.until) return recent.thread
  const thread = await readThread(projectId, post)
  recent = thread && { thread, until: performance.now() + 1000 }
  return thread
}

async function serveDerived(
  site: MediaSite,
  thread: Thread,
  item: Item,
  file: SideFile,
  variant: Variant,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const original = { ...file, mime: item.mime }
  const making = site.derivations.make(thread.tree, original, variant)
  if (variant === 'thumbnail' && !existsSync(derivedPath(file, variant))) {
    // Nobody waits for a thumbnail: the original does until it is there, or if it cannot be made.
    making.catch(() => {})
    return respond(response, 307, '', { location: request.url?.split('?')[0] })
  }
  try {
    const path = await making
    const read = (start: number, end: number): AsyncIterable<Buffer> =>
      createReadStream(path, { start, end: end - 1 })
    await respondWithRanges(request, response, statSync(path).size, read, {
      'content-type': VARIANTS[variant].mime,
    })
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    respond(response, 422, error.message)
  }
}

async function servePicture(
  { projectId, post, item: id, path }: Granted,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const thread = await readThread(projectId, post)
  const [note, tree] = [thread && notesOf(withHeldNotes(thread)).get(id), thread?.trees.get(id)]
  const picture = note && picturesOf(note.record).find(({ entry }) => entry === path)
  if (!picture || !tree) return respond(response, 404, 'The store has no such picture.')
  const read = (start: number, end: number): AsyncIterable<Buffer> =>
    readFile({ tree, entry: path }, start, end)
  await respondWithRanges(request, response, picture.size, read, { 'content-type': typeOfName(path)?.mime })
}

export async function serveMedia(
  site: MediaSite,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const granted = grantOf(site.token, url.pathname)
  if (!granted) return respond(response, 401, 'This link is not signed. Run "dailies open".')
  if (granted.post.startsWith(`${ID_PREFIX.edit}_`)) return serveEditSide(granted, response)
  response.setHeader('content-security-policy', sandboxFor(request.headers.host ?? '', granted))
  // A sandboxed page is foreign even to its own modules and WebAssembly.
  response.setHeader('access-control-allow-origin', '*')

  if (granted.item.startsWith(`${ID_PREFIX.comment}_`)) return servePicture(granted, request, response)
  const current = await threadOf(granted)
  const thread = current && threadWithItem(current, granted.item)
  const item = thread?.post.items.find(({ id }) => id === granted.item)
  if (thread && item && isPruned(thread, item))
    return respond(response, 410, 'This file’s bytes were pruned to free space.')
  if (thread && url.searchParams.has('zip') && (item || granted.item === WHOLE_POST)) {
    return (await import('./archive.ts')).serveArchive(thread, item, response)
  }
  const file = item && filesOfItem(item).find(({ path }) => path === granted.path)
  if (!thread || !item || !file) return respond(response, 404, 'The store has no such file.')
  const variant = url.searchParams.get('as') ?? ''
  if (isVariant(variant) && VARIANTS[variant].suits(item))
    return serveDerived(site, thread, item, file, variant, request, response)

  const download = url.searchParams.has('download')
  const headers = {
    'content-type': contentType(item, file),
    'content-disposition': disposition(download ? 'attachment' : 'inline', basename(file.path)),
    vary: 'accept',
  }
  const read = (start?: number, end?: number): AsyncIterable<Buffer> =>
    readFile({ tree: thread.tree, entry: file.entry }, start, end)
  const format = isAdapted(item, file.path)
  // Only to run it. A download or a copy gets the bytes as they were.
  if (
    format &&
    !download &&
    file.size <= ADAPTED_BYTES &&
    request.headers.accept?.includes(`text/${format}`)
  ) {
    return respond(response, 200, adapt(await buffer(read()), item, file.path), headers)
  }
  await respondWithRanges(request, response, file.size, read, headers)
}
