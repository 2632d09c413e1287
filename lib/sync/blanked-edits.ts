// An edit's text lost the values that `.env` had then. Those may have changed since, so no hash of a post's file finds it.
import { basename } from 'node:path'
import { addTo } from '../config/collections.ts'
import { newestEdits, readEdit, readSide } from '../sessions/edits/edits.ts'
import { REDACTED } from '../sessions/redact/marker.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'

/** How much blanking may have changed a file's size. */
const MOST_BLANKED_BYTES = 4096

export interface PostedText {
  path: string
  size: number
  read(): Promise<string>
}

/** Each marker may stand for anything. */
function fitsLine(blanked: string, line: string): boolean {
  const [first = '', ...pieces] = blanked.split(REDACTED)
  const last = pieces.pop()
  if (last === undefined) return blanked === line
  let at = first.length
  for (const piece of pieces) {
    at = line.indexOf(piece, at)
    if (at < 0) return false
    at += piece.length
  }
  return line.startsWith(first) && line.endsWith(last) && at <= line.length - last.length
}

function isBlankedFrom(kept: string, text: string): boolean {
  const [blanked, lines] = [kept.split('\n'), text.split('\n')]
  return blanked.length === lines.length && blanked.every((one, at) => fitsLine(one, lines[at] ?? ''))
}

/** For each of these files, the hashes of what edits of a file of that name kept of it. */
export async function blankedHashesOf<File extends PostedText>(
  files: readonly File[],
  index: ProjectIndex,
): Promise<Map<File, string[]>> {
  const [byName, found, seen] = [new Map<string, File[]>(), new Map<File, string[]>(), new Set<string>()]
  for (const file of files) addTo(byName, basename(file.path), file)
  for (const row of files.length > 0 ? newestEdits([index]) : []) {
    const named = row.form === 'text' ? byName.get(basename(row.path)) : undefined
    for (const side of named ? (['before', 'after'] as const) : []) {
      const { sha256, size = 0 } = row[side] ?? {}
      const near = named?.filter((file) => Math.abs(file.size - size) <= MOST_BLANKED_BYTES) ?? []
      if (!sha256 || near.length === 0 || seen.has(sha256)) continue
      seen.add(sha256)
      const stored = readEdit(index, row.id)
      // A fetched edit may be anything, and must not hold up a removal.
      const kept = String(stored && (await readSide(stored, side).catch(() => '')))
      for (const file of kept.includes(REDACTED) ? near : [])
        if (isBlankedFrom(kept, await file.read())) addTo(found, file, sha256)
    }
  }
  return found
}
