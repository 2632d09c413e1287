import * as v from 'valibot'
import { FORMAT } from '../../schemas/format.ts'
import { LIMITS } from '../../schemas/limits.ts'
import { AnyRecord } from '../../schemas/records.ts'
import { messageOf } from '../config/errors.ts'
import { parseWritten } from '../config/private-files.ts'

export type Decoded =
  | { status: 'read'; record: AnyRecord }
  /** Of a kind or a format that a later release wrote. */
  | { status: 'unknown' }
  | { status: 'unreadable'; reason: string }

interface Parts {
  data?: unknown
  body: string
}

const KINDS = new Set<unknown>(AnyRecord.options.map((option) => option.entries.kind.literal))

/** Front matter as we write it. Undefined for any other YAML. */
function splitJsonLines(markdown: string): Parts | undefined {
  const end = markdown.indexOf('\n---\n')
  if (!markdown.startsWith('---\n') || end < 0) return undefined
  const data = parseWritten(
    `{${markdown
      .slice(3, end)
      .replace(/\n(\w+): /g, ',"$1":')
      .slice(1)}}`,
  )
  return data === undefined ? undefined : { data, body: markdown.slice(end + 5) }
}

async function splitYaml(markdown: string): Promise<Parts> {
  const [{ splitFrontMatter }, { readYaml }] = await Promise.all([
    import('./front-matter.ts'),
    import('./read-yaml.ts'),
  ])
  return splitFrontMatter(markdown, readYaml)
}

export async function decodeRecord(bytes: Buffer): Promise<Decoded> {
  if (bytes.length > LIMITS.recordBytes) return { status: 'unreadable', reason: 'it is too large' }
  try {
    const markdown = bytes.toString()
    const { data, body } = splitJsonLines(markdown) ?? (await splitYaml(markdown))
    if (typeof data !== 'object' || data === null)
      return { status: 'unreadable', reason: 'it has no front matter' }
    const { kind, format } = data as { kind?: unknown; format?: unknown }
    if (Number(format) > FORMAT || (typeof kind === 'string' && !KINDS.has(kind)))
      return { status: 'unknown' }
    const result = v.safeParse(AnyRecord, { ...data, text: body.replace(/\n$/, '') }, { abortEarly: true })
    if (result.success) return { status: 'read', record: result.output }
    return { status: 'unreadable', reason: `${v.getDotPath(result.issues[0])}: ${result.issues[0].message}` }
  } catch (error) {
    return { status: 'unreadable', reason: messageOf(error) }
  }
}
