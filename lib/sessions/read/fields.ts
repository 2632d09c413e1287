// Transcripts have no schema to rely on, so each field is taken for what it turns out to be.

export type Fields = Record<string, unknown>

const NO_FIELDS: Fields = Object.freeze({})

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function asFields(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : []
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}

export function asInteger(value: unknown): number | undefined {
  return Number.isSafeInteger(value) ? (value as number) : undefined
}

export function asCount(value: unknown): number {
  return Math.max(0, asInteger(value) ?? 0)
}

export function parseFields(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json)
    return isFields(value) ? value : undefined
  } catch {
    return undefined
  }
}

function textOfBlock(block: unknown): string {
  if (typeof block === 'string') return block
  const { type, text } = asFields(block)
  if (typeof text === 'string') return text
  return typeof type === 'string' ? `[${type.replace(/^input_/, '')}]` : ''
}

/** Content is a string or a list of blocks. A block without text, such as an image, leaves only its type. */
export function textOfContent(content: unknown): string {
  return typeof content === 'string' ? content : asList(content).map(textOfBlock).join('\n')
}

export function insideTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`)
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start)
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end)
}

export function numberIn(text: string, pattern: RegExp): number | undefined {
  return asInteger(Number(pattern.exec(text)?.[1]))
}
