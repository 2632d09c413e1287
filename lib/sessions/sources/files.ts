// A session as its client leaves it on disk.
import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { tolerating } from '../../config/errors.ts'
import type { SessionSource, Transcript } from '../model/source.ts'
import { splitLines } from '../read/lines.ts'
import { recordsIn } from '../read/records.ts'
import { bytesOfFile } from './file-bytes.ts'
import { isSubagentFile, subagentsAmong } from './subagents.ts'

/** Plain files only, so no link leads out of the folder. Hidden folders are left out. */
export function filesUnder(folder: string, depth: number): string[] {
  const entries = tolerating(['ENOENT', 'ENOTDIR', 'EACCES'], () =>
    readdirSync(folder, { withFileTypes: true }),
  )
  return (entries ?? [])
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.isFile()) return [path]
      return depth > 0 && entry.isDirectory() && !entry.name.startsWith('.')
        ? filesUnder(path, depth - 1)
        : []
    })
    .toSorted()
}

/** Entire splits a large transcript between lines, into `full.jsonl`, `full.jsonl.001` and so on. */
export function piecesOf(first: string, paths: readonly string[]): string[] {
  const later = paths.filter((path) => path.startsWith(first) && /^\.\d{3}$/.test(path.slice(first.length)))
  return [first, ...later.toSorted()]
}

export function joinedTranscript(
  pieces: readonly string[],
  read: (path: string) => AsyncIterable<Buffer>,
): Transcript {
  return {
    name: pieces[0] ?? '',
    async *lines() {
      for (const piece of pieces) yield* splitLines(read(piece))
    },
  }
}

function fileTranscript(path: string): Transcript {
  return joinedTranscript([path], bytesOfFile)
}

async function belongsTo(session: string, transcript: Transcript): Promise<boolean> {
  for await (const [line = ''] of transcript.lines()) return recordsIn(line).records[0]?.sessionId === session
  return false
}

/** With its subagents' files: in a folder named after it or, in earlier versions, beside it. */
export async function sessionInFile(path: string): Promise<SessionSource> {
  const [folder, session] = [dirname(path), basename(path).replace(/\.jsonl(?:\.gz)?$/, '')]
  const neighbours = filesUnder(folder, 0)
  const files = filesUnder(join(folder, session, 'subagents'), 2).map(fileTranscript)
  for (const file of neighbours.filter(isSubagentFile).map(fileTranscript))
    if (await belongsTo(session, file)) files.push(file)
  const main = joinedTranscript(piecesOf(join(path), neighbours), bytesOfFile)
  return { transcripts: [main], subagents: await subagentsAmong(files) }
}
