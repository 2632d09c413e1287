// The page itself holds no data, so it needs no token.
import { readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { ServerResponse } from 'node:http'
import { extname, join, relative } from 'node:path'
import { nameFor } from '../../config/digest.ts'
import { SHELL_FOLDER } from '../shell.ts'
import { respond } from './respond.ts'

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
}

function policyFor(host: string): string {
  return [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "font-src 'self' blob: data:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "media-src 'self' blob:",
    `connect-src 'self' blob: data: ws://${host} wss://${host}`,
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** Only names from this listing are ever opened, so no request can name a path of its own. */
function listFiles(): Set<string> {
  const entries = readdirSync(SHELL_FOLDER, { recursive: true, withFileTypes: true })
  return new Set(
    entries
      .filter((entry) => entry.isFile())
      .map((entry) => relative(SHELL_FOLDER, join(entry.parentPath, entry.name))),
  )
}

/** The page names its scripts by their hashes, so it changes whenever any of them does. */
export function shellBuild(): string {
  return nameFor(readFileSync(join(SHELL_FOLDER, 'index.html'), 'utf8'))
}

let files = new Set<string>()

export async function serveShellFile(path: string, host: string, response: ServerResponse): Promise<void> {
  const name = path || 'index.html'
  if (!files.has(name)) files = listFiles()
  if (!files.has(name)) return respond(response, 404, 'Not found.')
  respond(response, 200, await readFile(join(SHELL_FOLDER, name)), {
    'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
    'cache-control': name.startsWith('assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    'content-security-policy': policyFor(host),
  })
}
