// The sessions in Entire's checkpoints. Whatever the layout, each copy of one is a folder with `full.jsonl`.
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readText } from '../../config/private-files.ts'
import type { SessionSource, Transcript } from '../model/source.ts'
import { asList, asText, parseFields } from '../read/fields.ts'
import { filesOnRefs, type CheckpointFiles } from './checkpoint-refs.ts'
import { bytesOfFile } from './file-bytes.ts'
import { filesUnder, joinedTranscript, piecesOf } from './files.ts'

export interface Checkpoint {
  id?: string
  /** In milliseconds. 0 if it is not known. */
  time: number
  branch?: string
  filesTouched: string[]
}

export interface CheckpointedSession extends SessionSource {
  id: string
  /** Oldest first. */
  checkpoints: Checkpoint[]
}

interface Copy {
  session: string
  checkpoint: Checkpoint
  transcript: Transcript
  content: string
}

/** From the top of the branch: two folders for the checkpoint's id, and one for the session's number. */
const LAYOUT_DEPTH = 3

function filesInFolder(folder: string): CheckpointFiles {
  return {
    paths: filesUnder(folder, LAYOUT_DEPTH),
    read: bytesOfFile,
    readAll: (paths) => Promise.resolve(paths.map((path) => readText(path) ?? '')),
    identify: (path) => path,
  }
}

async function copiesIn(files: CheckpointFiles): Promise<Copy[]> {
  const firsts = files.paths.filter((path) => basename(path) === 'full.jsonl')
  const laterPieces = files.paths.filter((path) => basename(path).startsWith('full.jsonl.'))
  const present = new Set(files.paths)
  const metadataOf = (first: string): string => join(dirname(first), 'metadata.json')
  const described = firsts.map(metadataOf).filter((path) => present.has(path))
  const metadata = new Map(
    (await files.readAll(described)).map((json, index) => [described[index], parseFields(json)]),
  )
  return firsts.map((first) => {
    const about = metadata.get(metadataOf(first)) ?? {}
    const pieces = piecesOf(first, laterPieces)
    return {
      // One session can appear under several dates.
      session: asText(about.session_id)?.replace(/^\d{4}-\d\d-\d\d-/, '') || dirname(first),
      checkpoint: {
        id: asText(about.checkpoint_id),
        time: Date.parse(asText(about.created_at) ?? '') || 0,
        branch: asText(about.branch),
        filesTouched: asList(about.files_touched).filter((path) => typeof path === 'string'),
      },
      transcript: joinedTranscript(pieces, (path) => files.read(path)),
      content: pieces.map((path) => files.identify(path)).join(),
    }
  })
}

function merged(copies: readonly Copy[]): CheckpointedSession[] {
  const sessions = new Map<string, CheckpointedSession>()
  const contents = new Set<string>()
  const inOrder = copies.toSorted((a, b) => a.checkpoint.time - b.checkpoint.time)
  for (const { session: id, checkpoint, transcript, content } of inOrder) {
    const session = sessions.get(id) ?? { id, checkpoints: [], transcripts: [], subagents: [] }
    sessions.set(id, session)
    // A branch and its remote's hold mostly the same.
    if (!session.checkpoints.some((other) => other.id === checkpoint.id)) session.checkpoints.push(checkpoint)
    if (!contents.has(`${id} ${content}`)) session.transcripts.push(transcript)
    contents.add(`${id} ${content}`)
  }
  return [...sessions.values()]
}

export function gitDirOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return join(folder, '.git')
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name))) ? folder : undefined
}

/** In a repository's refs, or else in the folder itself. The oldest comes first, and no transcript is read yet. */
export async function sessionsInCheckpoints(folder: string): Promise<CheckpointedSession[]> {
  const gitDir = gitDirOf(folder)
  const onRefs = gitDir ? await copiesIn(await filesOnRefs(gitDir)) : []
  return merged(onRefs.length > 0 ? onRefs : await copiesIn(filesInFolder(folder)))
}
