import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { text as readBody } from 'node:stream/consumers'
import { SIGN_IN_PATH } from '../../../schemas/live.ts'
import { codeOf } from '../../config/errors.ts'
import { explain } from '../../config/explain.ts'
import { log } from '../../config/log.ts'
import { parseWritten } from '../../config/private-files.ts'
import { isValidCode, sameSecret } from '../access.ts'
import type { SiteData } from '../site-data.ts'
import { urlOf } from './guard.ts'
import { serveMedia, type MediaSite } from './media.ts'
import { respond } from './respond.ts'
import { serveShellFile } from './shell-files.ts'

const SIGN_IN_BYTES = 1024
const SIGNED_OUT = 'Not signed in. Run "dailies open".'

export interface Site extends MediaSite {
  data: SiteData
  refusal(request: IncomingMessage): string | undefined
}

export function hasToken({ token }: Site, url: URL): boolean {
  return sameSecret(url.searchParams.get('token') ?? '', token)
}

async function signIn({ token }: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!(Number(request.headers['content-length']) <= SIGN_IN_BYTES))
    return respond(response, 413, 'Send a sign-in code.')
  const code = parseWritten<{ code?: unknown } | null>(await readBody(request))?.code
  if (typeof code !== 'string' || !isValidCode(token, code)) return respond(response, 401, SIGNED_OUT)
  respond(response, 200, JSON.stringify({ token }), { 'content-type': 'application/json' })
}

async function serveData(site: Site, url: URL, response: ServerResponse): Promise<void> {
  if (!hasToken(site, url)) return respond(response, 401, SIGNED_OUT)
  const script = await site.data.script(
    url.pathname.slice('/data/'.length).replace(/\.js$/, ''),
    url.searchParams.get('q') ?? '',
  )
  if (script === undefined) return respond(response, 404, 'Not found.')
  respond(response, 200, script, { 'content-type': 'text/javascript; charset=utf-8' })
}

async function serve(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refusal = site.refusal(request)
  if (refusal) return respond(response, 403, refusal)
  const url = urlOf(request)
  const path = url.pathname.slice(1)
  if (request.method === 'POST' && path === SIGN_IN_PATH) return signIn(site, request, response)
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return respond(response, 405, 'Not allowed.', { allow: 'GET, HEAD' })
  if (path.startsWith('data/')) return serveData(site, url, response)
  if (path.startsWith('media/')) return serveMedia(site, url, request, response)
  return serveShellFile(path, request.headers.host ?? '', response)
}

export function createRequestListener(site: Site): RequestListener {
  return (request, response) => {
    response.setHeader('x-content-type-options', 'nosniff')
    response.setHeader('referrer-policy', 'no-referrer')
    serve(site, request, response).catch((error: unknown) => {
      // A video element drops its connection at every seek.
      if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') log('serving the page', error)
      if (response.headersSent) response.destroy()
      else respond(response, 500, explain(error) ?? 'Something went wrong. "dailies status" names the log.')
    })
  }
}
