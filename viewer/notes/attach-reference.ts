import { LIMITS } from '../../schemas/limits.ts'
import { draftOn, editDraft, type Subject } from '../state/drafts.ts'
import { keepPicture } from '../state/pictures.ts'
import { strings } from '../text/strings.ts'

/** A model sees no more than this, and its API refuses much larger files. */
const LONGEST_SIDE = 2048
const MOST_BYTES = 3 * 1024 * 1024

async function fitForAgent(file: File): Promise<Blob> {
  const picture = await createImageBitmap(file)
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height))
  // A photograph is drawn again in any case: that turns it upright and drops where it was taken.
  if (scale === 1 && file.size <= MOST_BYTES && /^image\/(?:png|gif)$/.test(file.type)) return file
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale))
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height)
  const exact = file.type === 'image/jpeg' ? undefined : await canvas.convertToBlob()
  return exact && exact.size <= MOST_BYTES
    ? exact
    : canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 })
}

export async function attachReferences(subject: Subject, files: readonly File[]): Promise<void> {
  for (const file of files) {
    const picture = await fitForAgent(file).catch(() => undefined)
    const { references = [] } = draftOn(subject)
    if (!picture) return editDraft(subject, { problem: strings.threads.badPicture })
    if (references.length >= LIMITS.referencesPerNote) {
      return editDraft(subject, { problem: strings.threads.tooManyPictures(LIMITS.referencesPerNote) })
    }
    editDraft(subject, { references: [...references, keepPicture(Promise.resolve(picture))] })
  }
}
