// An <img> can send no token and we set no cookie, so each file's URL is signed. It grants that file alone.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import parseRange from 'range-parser'
import type { Item } from '../../../schemas/records.ts'
import { readThread } from '../../feed/queries.ts'
import { isKnownMime } from '../../media/kinds.ts'
import { readFile } from '../../store/read-file.ts'
import { sameSecret, sign } from '../access.ts'
import type { MediaUrl } from '../site-post.ts'
import { respond } from './respond.ts'

/** In a frame or in a tab of its own, a posted file has no origin and cannot reach the internet. */
const SANDBOX = "sandbox allow-scripts; default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"

function encodeName(name: string): string {
  return encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  )
}

export function signedMediaUrl(token: string): MediaUrl {
  return ({ projectId, post }, item) => {
    const file = `${projectId}/${post.id}/${item.id}`
    return `media/${sign(token, file)}/${file}/${encodeName(item.entry)}`
  }
}

/** Never a type that the page could load as a script or a style, whatever the record says. */
function contentType({ kind, mime }: Item): string {
  if (kind === 'text') return 'text/plain; charset=utf-8'
  if (kind === 'html') return 'text/html; charset=utf-8'
  return isKnownMime(mime) ? mime : 'application/octet-stream'
}

export async function serveMedia(
  token: string,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [signature = '', projectId = '', postId = '', itemId = '', name] = url.pathname.split('/').slice(2)
  if (!sameSecret(signature, sign(token, `${projectId}/${postId}/${itemId}`))) {
    return respond(response, 401, 'This link is not signed. Run "dailies open".')
  }
  const thread = await readThread(projectId, postId)
  const item = thread?.post.items.find(({ id }) => id === itemId)
  if (!thread || !item || name !== encodeName(item.entry))
    return respond(response, 404, 'The store has no such file.')

  const ranges =
    request.headers.range && item.size > 0
      ? parseRange(item.size, request.headers.range, { combine: true })
      : undefined
  if (ranges === -1)
    return respond(response, 416, 'That range is outside the file.', {
      'content-range': `bytes */${item.size}`,
    })
  const range = typeof ranges === 'object' && ranges.length === 1 ? ranges[0] : undefined
  const { start, end } = range ?? { start: 0, end: item.size - 1 }
  const disposition = url.searchParams.has('download') ? 'attachment' : 'inline'
  response.writeHead(range ? 206 : 200, {
    'content-type': contentType(item),
    'content-length': end - start + 1,
    ...(range && { 'content-range': `bytes ${start}-${end}/${item.size}` }),
    'accept-ranges': 'bytes',
    'cache-control': 'private, max-age=31536000, immutable',
    'content-disposition': `${disposition}; filename*=UTF-8''${encodeName(item.name)}`,
    'content-security-policy': SANDBOX,
  })
  if (request.method === 'HEAD') response.end()
  else await pipeline(readFile({ tree: thread.tree, entry: item.entry }, start, end + 1), response)
}
