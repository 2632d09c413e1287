// What a posted HTML or CSS file needs in order to run in a sandbox, away from its own server.
import { posix } from 'node:path'
import type { Item } from '../../schemas/records.ts'
import { filesOfItem } from '../feed/item-files.ts'
import { candidatesFor, escapeUrl, localPathOf } from '../media/bundle-paths.ts'

/** A larger file is served as it is. */
export const ADAPTED_BYTES = 32 * 1024 * 1024

/** Without an origin, merely reading `localStorage` throws, which stops most games at their first line. */
const STORAGE_IN_MEMORY =
  `<script>for (const name of ['localStorage', 'sessionStorage']) try { self[name] } catch {
const kept = Object.create({ getItem: (key) => Object.hasOwn(kept, key) ? kept[key] : null,
setItem(key, value) { kept[key] = String(value) }, removeItem(key) { delete kept[key] },
clear() { for (const key of Object.keys(kept)) delete kept[key] }, key: (index) => Object.keys(kept)[index] ?? null,
get length() { return Object.keys(kept).length } }); Object.defineProperty(self, name, { value: kept }) }</script>`.replaceAll(
    '\n',
    ' ',
  )

/** Lets only the review page, which is above the frame's holder, put its element picker in. The frame gains nothing. */
const BRIDGE = `<script>addEventListener('message', (event) => { if (event.source === parent.parent && parent !== self && typeof event.data?.dailiesRun === 'string') { event.stopImmediatePropagation(); Function('ports', event.data.dailiesRun)(event.ports) } })</script>`

const FROM_THE_TOP = /((?:\b(?:src|href|poster|data)=|url\()\s*["']?)(\/(?!\/)[^\s"')>?#]+)/gi

export function isAdapted(item: Item, path: string): 'html' | 'css' | undefined {
  if (item.kind !== 'html') return undefined
  if (path === filesOfItem(item)[0].path || /\.html?$/i.test(path)) return 'html'
  return /\.css$/i.test(path) ? 'css' : undefined
}

/** Build tools write "/assets/app.js", which here would name the review page's own files. */
function withRelativePaths(text: string, item: Item, path: string): string {
  const present = new Set(filesOfItem(item).map((file) => `/${file.path}`))
  const folder = posix.dirname(`/${path}`)
  return text.replace(FROM_THE_TOP, (whole, lead: string, target: string) => {
    const local = localPathOf(Buffer.from(target, 'latin1').toString())
    const found = local && candidatesFor(local, folder).find((candidate) => present.has(candidate))
    return found ? `${lead}./${escapeUrl(posix.relative(folder, found))}` : whole
  })
}

/** Works on Latin-1, one character to a byte, so that the file's own encoding is left alone. */
export function adapt(bytes: Buffer, item: Item, path: string): Buffer {
  const text = withRelativePaths(bytes.toString('latin1'), item, path)
  if (isAdapted(item, path) === 'css') return Buffer.from(text, 'latin1')
  const encoding = /<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)/i.exec(text.slice(0, 4096))?.[1] ?? 'utf-8'
  // After the doctype, or the page would be laid out in quirks mode.
  const start = /^(?:\xef\xbb\xbf)?(?:[^]{0,4096}?<!doctype[^>]*>)?/i.exec(text)?.[0].length ?? 0
  return Buffer.from(
    `${text.slice(0, start)}<meta charset="${encoding}">${STORAGE_IN_MEMORY}${BRIDGE}${text.slice(start)}`,
    'latin1',
  )
}

/** An export has no server to send this as a header, and cannot know the address that it will have. */
const OWN_FILES_ONLY = `<meta http-equiv="content-security-policy" content="default-src 'self' file: 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'">`

/** A policy binds only what follows it, so nothing goes before it but a copy of the doctype. */
export function confined(page: Buffer): Buffer {
  const opening = page.toString('latin1', 0, 8192)
  const byteOrderMark = /^\xef\xbb\xbf/.exec(opening)?.[0] ?? ''
  const doctype = /<!doctype[^>]*>/i.exec(opening)?.[0] ?? ''
  return Buffer.concat([
    Buffer.from(byteOrderMark + doctype + OWN_FILES_ONLY, 'latin1'),
    page.subarray(byteOrderMark.length),
  ])
}
