// Every file that a draft would store, found and checked before anything is.
import { relative } from 'node:path'
import { LIMITS } from '../../schemas/limits.ts'
import { UserError } from '../config/errors.ts'
import { checkSourceFile } from '../media/source-file.ts'
import { gatherSources, type Source } from '../media/sources.ts'
import { atMost, checkDraft, fileListsOf, SPLIT_IT, type PostDraft } from './draft.ts'

export interface Gathered {
  /** Each once, in order of first use. */
  sources: Source[]
  /** What each of the draft's lists of paths came to. */
  of: Map<readonly string[], Source[]>
  /** Files that were referred to, or lay in a folder, and are not stored; each with the reason. */
  leftOut: string[]
}

export async function gather(draft: PostDraft, projectRoot: string): Promise<Gathered> {
  checkDraft(draft)
  const leftOut = new Set<string>()
  const leaveOut = (path: string, why: string): void => void leftOut.add(`${relative('', path)} (${why})`)
  const known = new Map<string, Source>()
  const of = new Map<readonly string[], Source[]>()
  let sideFiles = 0
  for (const paths of fileListsOf(draft)) {
    const found = await gatherSources(paths, { projectRoot, fps: draft.fps, leaveOut })
    const shared = found.map((source) => {
      const key = `${source.kind} ${source.path} ${source.sideFiles.length}`
      if (!known.has(key)) sideFiles += source.sideFiles.length
      known.set(key, known.get(key) ?? source)
      return known.get(key) ?? source
    })
    of.set(paths, [...new Set(shared)])
    atMost(
      LIMITS.filesPerPost,
      known.size,
      'Files in one post',
      `${SPLIT_IT} For numbered frames, add --fps.`,
    )
    atMost(LIMITS.sideFilesPerPost, sideFiles, 'Frames and side files in one post', SPLIT_IT)
  }
  const sources = [...known.values()]
  if (draft.fps && !sources.some(({ kind }) => kind === 'frames')) {
    throw new UserError(
      'no-frames',
      '--fps found no numbered pictures, such as walk_001.png and walk_002.png. In a question, give each clip as a folder.',
    )
  }
  for (const path of sources.flatMap((source) => source.sideFiles)) checkSourceFile(path, LIMITS.fileBytes)
  return { sources, of, leftOut: [...leftOut] }
}
