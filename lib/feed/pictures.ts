// The pictures that come with a note: its marked-up still, and the person's references.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, extname } from 'node:path'
import type { Comment, Feedback, Picture } from '../../schemas/records.ts'
import { unlessMissing } from '../config/errors.ts'
import { cachePath } from '../config/paths.ts'
import { notesOf } from './notes.ts'
import { noteIdOf, type Thread } from './thread.ts'

/** hooks.json matches this name, since a filter cannot name a folder that moves with DAILIES_HOME. */
export const PICTURE_FOLDER = 'dailies-stills'

export function picturesOf({ still, references = [] }: Comment): Picture[] {
  return still ? [still, ...references] : references
}

/** Where the agent reads it. Short, since it goes into the agent's context. */
export function picturePath(note: Comment, picture: Picture): string {
  const number = picture === note.still ? '' : `-ref${(note.references?.indexOf(picture) ?? 0) + 1}`
  return cachePath(PICTURE_FOLDER, `${note.id}${number}${extname(picture.entry)}`)
}

/** Call before naming their paths: the cache may have been deleted, or the note may come from another machine. */
export async function layOutPictures(thread: Thread, feedback: readonly Feedback[]): Promise<void> {
  for (const id of new Set(feedback.map(noteIdOf))) {
    const note = notesOf(thread).get(id)?.record
    if (!note) continue
    for (const picture of picturesOf(note)) {
      const [path, tree] = [picturePath(note, picture), thread.trees.get(note.id)]
      if (tree && !existsSync(path))
        await (await import('./copies.ts')).copyTo(path, tree, picture, { isPrivate: true })
    }
  }
}

/** By its real path, since the client's filter also matches a link in that folder that leads out of it. */
export function isNotePicture(path: string): boolean {
  return (
    unlessMissing(() => {
      const real = realpathSync.native(path)
      const stats = statSync(real)
      return (
        dirname(real) === `${realpathSync.native(cachePath())}/${PICTURE_FOLDER}` &&
        stats.isFile() &&
        stats.nlink === 1
      )
    }) ?? false
  )
}
