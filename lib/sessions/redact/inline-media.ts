// Pictures, documents and signatures that a transcript carries as base64. They are most of its size, and none of its sense.
import type { Fields } from '../read/fields.ts'

const DATA_URL = /(data:[\w.+-]{1,30}\/[\w.+-]{1,80};base64,)[A-Za-z0-9+/=]{40,}/g
/** How PNG, JPEG, GIF, WebP and PDF begin. */
const BARE_MEDIA = /(?<![A-Za-z0-9+/])(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR|JVBERi0)[A-Za-z0-9+/=]{40,}/g

const WITH_OPAQUE_DATA = new Set<unknown>(['base64', 'image', 'audio', 'redacted_thinking'])

export function isOpaque({ type }: Fields, key: string): boolean {
  if (key === 'data') return WITH_OPAQUE_DATA.has(type)
  if (key === 'signature') return type === 'thinking'
  return key === 'base64' || key === 'encrypted_content' || key === 'image_data'
}

export function dropInlineMedia(text: string): string {
  return text.replace(DATA_URL, '$1').replace(BARE_MEDIA, '')
}
