import { extname } from 'node:path'
import type { MediaKind } from '../../schemas/records.ts'

export interface MediaType {
  kind: MediaKind
  mime: string
}

export const UNKNOWN_TYPE: MediaType = { kind: 'file', mime: 'application/octet-stream' }

const MIMES: Partial<Record<MediaKind, Record<string, string>>> = {
  image: {
    png: 'image/png',
    apng: 'image/apng',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    gif: 'image/gif',
    webp: 'image/webp',
    avif: 'image/avif',
    svg: 'image/svg+xml',
    bmp: 'image/bmp',
    ico: 'image/x-icon',
    tif: 'image/tiff',
    tiff: 'image/tiff',
    tga: 'image/x-tga',
    exr: 'image/x-exr',
  },
  video: {
    mp4: 'video/mp4',
    m4v: 'video/mp4',
    webm: 'video/webm',
    mov: 'video/quicktime',
    ogv: 'video/ogg',
    mkv: 'video/x-matroska',
    avi: 'video/x-msvideo',
    wmv: 'video/x-ms-wmv',
    flv: 'video/x-flv',
    mpg: 'video/mpeg',
    mpeg: 'video/mpeg',
    '3gp': 'video/3gpp',
    mts: 'video/mp2t',
    m2ts: 'video/mp2t',
    asf: 'video/x-ms-asf',
  },
  audio: {
    mp3: 'audio/mpeg',
    wav: 'audio/wav',
    ogg: 'audio/ogg',
    oga: 'audio/ogg',
    opus: 'audio/ogg',
    flac: 'audio/flac',
    m4a: 'audio/mp4',
    aac: 'audio/aac',
    aif: 'audio/aiff',
    aiff: 'audio/aiff',
    wma: 'audio/x-ms-wma',
  },
  model: {
    glb: 'model/gltf-binary',
    gltf: 'model/gltf+json',
    obj: 'model/obj',
    stl: 'model/stl',
    fbx: 'model/fbx',
  },
  html: { html: 'text/html', htm: 'text/html' },
  pdf: { pdf: 'application/pdf' },
}

const KINDS = Object.entries(MIMES)

export function typeOfExtension(extension: string): MediaType | undefined {
  for (const [kind, mimes] of KINDS) {
    const mime = Object.hasOwn(mimes, extension) && mimes[extension]
    if (mime) return { kind: kind as MediaKind, mime }
  }
  return undefined
}

/** Undefined for text and for whatever else only its content can tell. */
export function typeOfName(name: string): MediaType | undefined {
  return typeOfExtension(extname(name).slice(1).toLowerCase())
}

export function isKnownMime(mime: string): boolean {
  return Object.values(MIMES).some((mimes) => Object.values(mimes).includes(mime))
}

const SITE_MIMES = new Map([
  ['.js', 'text/javascript'],
  ['.mjs', 'text/javascript'],
  ['.css', 'text/css'],
  ['.wasm', 'application/wasm'],
  ['.json', 'application/json'],
])

/** The types that a browser insists on before it runs or applies a page's file. */
export function mimeInSite(name: string): string | undefined {
  return SITE_MIMES.get(extname(name).toLowerCase())
}
