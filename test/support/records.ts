// Commits records with stock git, as another writer or a later release would.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { encodeRecord } from '../../lib/store/encode-record.ts'
import { hourOf } from '../../lib/store/layout.ts'

export const idAt = (prefix, time, end = 'abcdef') => `${prefix}_${time.toString(36).padStart(8, '0')}${end}`

export function commitRaw(world, projectId, id, text, writer = 'other', root = 'refs/dailies') {
  const ref = `${root}/${projectId}/${writer}`
  const data = (content) => `data ${Buffer.byteLength(content)}\n${content}\n`
  const parent = world.storeGit('for-each-ref', ref) ? `from ${ref}^0\n` : ''
  const file = `M 100644 inline ${hourOf(id).join('/')}/${id}/record.md\n${data(text)}`
  const input = `commit ${ref}\ncommitter ${/^author: "(.*)"/m.exec(text)?.[1] ?? 'dev'} <dev@example.com> 1 +0000\n${data(`raw\n\nRecord: ${id}\n`)}${parent}${file}`
  execFileSync('git', ['--git-dir', join(world.data, 'store.git'), 'fast-import', '--quiet'], {
    env: world.env,
    input,
  })
}

export function commentOn(post, id, fields) {
  const envelope = {
    format: 1,
    id,
    kind: 'comment',
    time: new Date(0).toISOString(),
    author: 'dev',
    by: 'human',
  }
  const where = {
    machine: 'other',
    writer: 'other',
    session: post.session,
    about: post.id,
    clock: 1,
    lane: post.lane,
  }
  return encodeRecord({ ...envelope, ...where, ...fields })
}
