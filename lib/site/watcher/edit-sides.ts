import type { ServerResponse } from 'node:http'
import { readSide } from '../../sessions/edits/edits.ts'
import { findEdit } from '../edits/stored-edits.ts'
import type { Granted } from './addresses.ts'
import { respond } from './respond.ts'

/** Plain text or a picture, and never anything that runs, whatever the record says. */
export async function serveEditSide(
  { projectId, post, path }: Granted,
  response: ServerResponse,
): Promise<void> {
  const stored = await findEdit(post, projectId)
  const bytes = stored && (path === 'before' || path === 'after') && (await readSide(stored, path))
  if (!bytes) return respond(response, 404, 'The store has no such file.')
  const { form, mime = '' } = stored.edit
  respond(response, 200, bytes, {
    'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    ...(form === 'image' && /^image\/[\w.+-]+$/.test(mime) && { 'content-type': mime }),
  })
}
