import { filesOf, readKeptFile } from '../kept/lines.ts'
import type { StoredSession } from '../kept/sessions.ts'
import type { SessionSource } from '../model/source.ts'
import { joinedTranscript } from './files.ts'
import { subagentsAmong } from './subagents.ts'

export async function keptSource(stored: StoredSession): Promise<SessionSource> {
  const files = filesOf(stored).map((name) => joinedTranscript([name], (file) => readKeptFile(stored, file)))
  return { transcripts: files.slice(0, 1), subagents: await subagentsAmong(files.slice(1)) }
}
