import type { Envelope } from '../../schemas/envelope.ts'
import { layOut, type Passage } from '../config/passages.ts'
import { escapeCharacter, oneLine } from '../config/plain-text.ts'

// JSON leaves these raw, but YAML forbids them or takes them for line ends.
const NOT_YAML = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g

/** Markdown with YAML front matter. Each value is JSON, so reading it back needs no YAML parser. */
export function encodeRecord(record: Envelope): string {
  let lines = ''
  for (const name of Object.keys(record) as (keyof Envelope)[])
    if (name !== 'text' && record[name] !== undefined) lines += `${name}: ${JSON.stringify(record[name])}\n`
  return `---\n${lines.replace(NOT_YAML, escapeCharacter)}---\n${record.text && `${record.text}\n`}`
}

/** A commit's subject, alone or with a body that says in words what its record holds as data. */
export type Description = string | { subject: string; body: Passage[] }

/** The trailers let a record and its thread be found, and purged, without reading any record. */
export function commitMessage(record: Envelope, description: Description): string {
  const { subject, body } = typeof description === 'string' ? { subject: description, body: [] } : description
  const about = record.about ? `About: ${record.about}\n` : ''
  const words = layOut(body)
  return `${oneLine(subject, 72)}\n\n${words && `${words}\n\n`}Record: ${record.id}\n${about}`
}

export function commitIdentity({ author, machine, time }: Envelope): string {
  const name = oneLine(author).replace(/[<>]/g, '') || 'unknown'
  return `${name} <${name.replace(/[^\w.-]/g, '-')}@${machine}> ${Math.floor(Date.parse(time) / 1000)} +0000`
}
