// What a page, a style sheet, a script, a model or a document refers to.
import { extname } from 'node:path'
import { Parser } from 'htmlparser2'
import { parseWritten } from '../config/private-files.ts'

export interface Reference {
  /** As written: a URL, except in OBJ and MTL files. */
  target: string
  /** Only a string that looks like a path, or a link, so it is no fault if it is missing. */
  guessed?: boolean
}

const FILE_ATTRIBUTES = ['src', 'poster', 'data', 'href', 'xlink:href']
const GLB_JSON_START = 20

function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? '')
}

const certain = (target: string): Reference => ({ target })

function inStyles(css: string): Reference[] {
  return captured(
    css,
    /url\(\s*(?:"([^"\n]{1,500})"|'([^'\n]{1,500})'|([^\s()"']{1,500}))|@import\s*["']([^"'\n]{1,500})/g,
  ).map(certain)
}

function inScript(script: string): Reference[] {
  return captured(script, /["'`]([^"'`\n<>*|]{1,300}\.\w{1,8})(?=["'`?#])/g).map((target) => ({
    target,
    guessed: true,
  }))
}

/** Keeps no stack of open elements, which takes quadratic time on a page that never closes them. */
class FlatParser extends Parser {
  protected override isVoidElement(name: string): boolean {
    return name !== 'script' && name !== 'style'
  }
}

function inMarkup(html: string): Reference[] {
  // Each once, so that a page of a million tags costs little memory.
  const found = new Map<string, Reference>()
  const add = (references: readonly Reference[]): void => {
    for (const reference of references)
      if (!found.has(reference.target)) found.set(reference.target, reference)
  }
  let within = ''
  const parser = new FlatParser({
    onopentag(tag, attributes): void {
      within = tag
      const targets = FILE_ATTRIBUTES.flatMap((name) => attributes[name] ?? [])
      const candidates = captured(attributes.srcset ?? '', /(?:^|,)\s{0,100}([^\s,]+)/g)
      add([...targets, ...candidates].map((target) => ({ target, guessed: tag === 'a' })))
      add(inStyles(attributes.style ?? ''))
    },
    ontext(text): void {
      if (within === 'style') add(inStyles(text))
      if (within === 'script') add(inScript(text))
    },
    onclosetag: () => void (within = ''),
  })
  parser.end(html)
  return [...found.values()]
}

function inMarkdown(markdown: string): Reference[] {
  const pictures = captured(
    markdown,
    /!\[[^[\]\n]{0,500}\]\(\s*(?:<([^>\n]{1,500})>|([^\s)]{1,500}))|^\[[^\]\n]{1,200}\]:[ \t]*(\S+\.(?:png|jpe?g|gif|webp|avif|svg))/gim,
  )
  const tags = captured(markdown, /<img\s[^<>]{0,500}?src=["']([^"'\n]{1,500})/gi)
  // Guessed, since these may stand in a code sample.
  return [...pictures, ...tags].map((target) => ({ target, guessed: true }))
}

function inGltf(json: string): Reference[] {
  const { buffers, images } = parseWritten<Record<string, unknown> | null>(json.trimStart()) ?? {}
  const parts: ({ uri?: unknown } | null | undefined)[] = [buffers, images].flatMap((list) =>
    Array.isArray(list) ? list : [],
  )
  return parts.flatMap((part) => (typeof part?.uri === 'string' ? [certain(part.uri)] : []))
}

function inWavefront(text: string): Reference[] {
  const lines = captured(text, /^[ \t]*(?:mtllib|map_\w+|bump|norm|disp)[ \t]+(.+)/gim)
  const withoutOptions = lines.map((line) => line.trim().replace(/^(?:-\w+(?: +(?:[-\d.]+|on|off))* +)+/, ''))
  return withoutOptions.map((path) => certain(path.split(/[\\/]/).map(encodeURIComponent).join('/')))
}

const READERS: Record<string, (bytes: Buffer) => Reference[]> = {
  '.html': (bytes) => inMarkup(String(bytes)),
  '.htm': (bytes) => inMarkup(String(bytes)),
  '.css': (bytes) => inStyles(String(bytes)),
  '.js': (bytes) => inScript(String(bytes)),
  '.mjs': (bytes) => inScript(String(bytes)),
  '.md': (bytes) => inMarkdown(String(bytes)),
  '.markdown': (bytes) => inMarkdown(String(bytes)),
  '.gltf': (bytes) => inGltf(String(bytes)),
  '.glb': (bytes) =>
    bytes.length > GLB_JSON_START
      ? inGltf(bytes.toString('utf8', GLB_JSON_START, GLB_JSON_START + bytes.readUInt32LE(12)))
      : [],
  '.obj': (bytes) => inWavefront(String(bytes)),
  '.mtl': (bytes) => inWavefront(String(bytes)),
}

/** Undefined for a kind of file that refers to nothing. */
export function referenceReader(name: string): ((bytes: Buffer) => Reference[]) | undefined {
  return READERS[extname(name).toLowerCase()]
}
