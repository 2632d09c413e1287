// Reading a kept session's files back.
import { MAX_OBJECT_BYTES } from '../../store/layout.ts'
import { readWholeFile } from '../../store/read-file.ts'
import { OMITTED_LINE } from '../redact/marker.ts'
import { MAIN_FILE } from './filing.ts'
import type { StoredPart, StoredSession } from './sessions.ts'

/** No part of ours has more lines. */
export const MAX_PART_LINES = 100_000

/** `main` first, then each subagent's `.jsonl` and `.meta.json`. */
export function filesOf({ parts }: StoredSession): string[] {
  const others = parts.map(({ part }) => part.file).filter((file) => file !== MAIN_FILE)
  return [MAIN_FILE, ...new Set(others)]
}

/** Each line ends with a line break. */
export async function readPart({ part, tree }: StoredPart): Promise<Buffer> {
  if (!part.entry) return Buffer.from(`${OMITTED_LINE}\n`.repeat(Math.min(part.lines, MAX_PART_LINES)))
  // A fetched part could be of any size.
  return readWholeFile({ tree, entry: part.entry }, MAX_OBJECT_BYTES)
}

/** The parts that make up the file as the client last had it. */
export function currentParts({ parts }: StoredSession, file: string): StoredPart[] {
  const ofFile = parts.filter(({ part }) => part.file === file)
  const edition = ofFile.at(-1)?.part.edition
  let reached = 0
  return ofFile.filter(({ part }) => {
    // Two machines that share a home folder may both have kept a stretch.
    if (part.edition !== edition || part.start < reached) return false
    reached = part.end
    return true
  })
}

/** That file, redacted, a part at a time. Each chunk holds whole lines. */
export async function* readKeptFile(
  session: StoredSession,
  file: string = MAIN_FILE,
): AsyncGenerator<Buffer> {
  for (const stored of currentParts(session, file)) yield await readPart(stored)
}
