// Paths among an item's side files.
import { posix } from 'node:path'

/** The path that a reference names, or undefined for a URL that leads elsewhere. */
export function localPathOf(reference: string): string | undefined {
  if (/^(?:[a-z][a-z0-9+.-]*:|\/\/)/i.test(reference.trim())) return undefined
  const path = reference.trim().replace(/[?#].*/s, '')
  return (unescapeUrl(path) || undefined)?.replaceAll('\0', '')
}

export function unescapeUrl(text: string): string {
  return process.getBuiltinModule('node:querystring').unescape(text)
}

export function escapeUrl(path: string): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`
  return path
    .toWellFormed()
    .split('/')
    .map((part) => encodeURIComponent(part).replace(/['()*]/g, escape))
    .join('/')
}

/** A reference that starts with "/" means the top of its site, which is one of the folders above the file. */
export function candidatesFor(path: string, fromFolder: string): string[] {
  if (!path.startsWith('/')) return [posix.join(fromFolder, path)]
  const above = posix.dirname(fromFolder)
  return [posix.join(fromFolder, path), ...(above === fromFolder ? [] : candidatesFor(path, above))]
}

/** False for a path from a record that could lead out of the folder it is written to. */
export function staysInside(path: string): boolean {
  return path.split('/').every((part) => !/^\.{0,2}$|\0/.test(part) && Buffer.byteLength(part) <= 255)
}
