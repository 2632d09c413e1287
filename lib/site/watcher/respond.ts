import { once } from 'node:events'
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import parseRange from 'range-parser'
import { escapeUrl } from '../../media/bundle-paths.ts'

export function respond(
  response: ServerResponse,
  status: number,
  body: string | Buffer,
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, {
    'content-type': 'text/plain; charset=utf-8',
    'content-length': Buffer.byteLength(body),
    'cache-control': 'no-store',
    ...headers,
  })
  response.end(body)
}

export function disposition(how: 'inline' | 'attachment', name: string): string {
  return `${how}; filename*=UTF-8''${escapeUrl(name)}`
}

/** For content that never changes. `read` gives the bytes from `start` up to, and not including, `end`. */
export async function respondWithRanges(
  request: IncomingMessage,
  response: ServerResponse,
  size: number,
  read: (start: number, end: number) => AsyncIterable<Buffer>,
  headers: OutgoingHttpHeaders,
): Promise<void> {
  const ranges =
    request.headers.range && size > 0 ? parseRange(size, request.headers.range, { combine: true }) : undefined
  if (ranges === -1)
    return respond(response, 416, 'That range is outside the file.', { 'content-range': `bytes */${size}` })
  const range = typeof ranges === 'object' && ranges.length === 1 ? ranges[0] : undefined
  const { start, end } = range ?? { start: 0, end: size - 1 }
  const body = request.method === 'HEAD' || size === 0 ? undefined : Readable.from(read(start, end + 1))
  // Once the answer has begun, a file that cannot be read would look like a lost connection.
  if (body) await once(body, 'readable')
  response.writeHead(range ? 206 : 200, {
    'content-length': end - start + 1,
    ...(range && { 'content-range': `bytes ${start}-${end}/${size}` }),
    'accept-ranges': 'bytes',
    'cache-control': 'private, max-age=31536000, immutable',
    ...headers,
  })
  if (body) await pipeline(body, response)
  else response.end()
}
