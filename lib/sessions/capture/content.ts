// A file's content as far as it may be kept. Nothing else in this folder sees a secret.
import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { dirname } from 'node:path'
import { imageMeta } from 'image-meta'
import type { Edit } from '../../../schemas/edit.ts'
import { LIMITS } from '../../../schemas/limits.ts'
import { crypto } from '../../config/digest.ts'
import { tolerating } from '../../config/errors.ts'
import { typeOfName } from '../../media/kinds.ts'
import { findCheckout } from '../../project/checkout.ts'
import { envValuesIn } from '../redact/env-values.ts'
import { isSecretFile } from '../redact/secret-files.ts'
import { withoutSecrets } from '../redact/text.ts'

/** What is remembered of one state of a file. */
export interface Version {
  form: Edit['form']
  /** Differs when the content does. */
  identity: string
  /** The same, but blind to line endings, which a client changes in what it reports. */
  wording?: string
  size?: number
  /** Of the bytes that are kept. Absent when none are. */
  sha256?: string
  picture?: { mime: string; width: number; height: number }
}

export interface Content extends Version {
  bytes?: Buffer
}

const SHOWN_PICTURE = /^image\/(?:png|jpeg|gif|webp|avif|bmp)$/
const sha256Of = (data: string | Buffer): string => crypto().hash('sha256', data)

function pictureOf(path: string, bytes: Buffer): Version['picture'] {
  const mime = typeOfName(path)?.mime ?? ''
  try {
    const { width, height } = imageMeta(bytes)
    return SHOWN_PICTURE.test(mime) ? { mime, width, height } : undefined
  } catch {
    return undefined
  }
}

const NO_WORKTREE = ''
const envValues = new Map<string, string[]>([[NO_WORKTREE, []]])

function envValuesAt(root: string): string[] {
  const values = envValues.get(root) ?? envValuesIn(root)
  envValues.set(root, values)
  return values
}

/** `root` is the worktree whose `.env` values are blanked. */
export function contentOf(path: string, raw: Buffer, isSecret = isSecretFile(path), root?: string): Content {
  const identity = sha256Of(raw)
  const picture = pictureOf(path, raw)
  const text = picture || raw.includes(0) || raw.length > LIMITS.editedTextBytes ? undefined : raw.toString()
  const wording =
    text === undefined ? undefined : sha256Of(text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'))
  if (isSecret) return { form: 'secret', identity, wording }
  if (picture) return { form: 'image', identity, size: raw.length, sha256: identity, picture, bytes: raw }
  if (text === undefined) return { form: raw.includes(0) ? 'binary' : 'large', identity, size: raw.length }
  const values = envValuesAt(root ?? findCheckout(dirname(path)).root)
  const bytes = Buffer.from(withoutSecrets(text, values, path))
  return { form: 'text', identity, wording, size: bytes.length, sha256: sha256Of(bytes), bytes }
}

/** The hashes that an edit of these bytes would have, if it was made in one of those worktrees or in any other. */
export function keptHashesOf(path: string, raw: Buffer, roots: readonly string[]): string[] {
  const blanking = roots.filter((root) => envValuesAt(root).some((value) => raw.includes(value)))
  return [...blanking, NO_WORKTREE].flatMap((root) => contentOf(path, raw, false, root).sha256 ?? [])
}

/** Undefined unless it is a regular file or a link. A link is never followed: as in git, its content is its target's name. */
export function statOf(path: string): Stats | undefined {
  const stats = tolerating(['ENOTDIR', 'EACCES', 'ELOOP', 'ENAMETOOLONG'], () =>
    lstatSync(path, { throwIfNoEntry: false }),
  )
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined
}

export function signatureOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`
}

/** Known by its size and time alone. */
export function unread(path: string, stats: Stats): Content {
  return {
    form: isSecretFile(path) ? 'secret' : 'large',
    identity: `${stats.size} ${stats.mtimeMs}`,
    size: stats.size,
  }
}

export function readContent(path: string, stats: Stats, isSecret?: boolean): Content {
  const raw =
    stats.size > LIMITS.editedFileBytes
      ? undefined
      : tolerating(['ENOENT', 'EACCES'], () =>
          stats.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path),
        )
  return raw ? contentOf(path, raw, isSecret) : unread(path, stats)
}
