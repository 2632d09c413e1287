// `--resolves`: closing the notes that a new post addresses, and saying which it did not.
import type { Post } from '../../schemas/records.ts'
import { counted } from '../config/plain-text.ts'
import { resolveNotes, type NamedNote } from '../feed/resolve.ts'
import { seriesOfNote, type VersionFinder } from '../feed/versions.ts'

/** The same bytes cannot have addressed a note on them. Any new file may address a note on a whole post. */
function isShownUnchanged({ items }: Post, { thread, note }: NamedNote, versionOf: VersionFinder): boolean {
  const noted = seriesOfNote(thread, note)
  const shownAgain = items.filter(({ series }) => series && noted.includes(series))
  return (
    shownAgain.length > 0 && (note.series ? shownAgain : items).every((item) => versionOf(item)?.unchanged)
  )
}

export async function resolveBy(
  post: Post,
  named: readonly NamedNote[],
  versionOf: VersionFinder,
): Promise<string[]> {
  const addressed = named.filter((one) => !isShownUnchanged(post, one, versionOf))
  const resolved = await resolveNotes(addressed, post.id)
  const notOpen = addressed.map(({ note }) => note.id).filter((id) => !resolved.includes(id))
  return [
    ...(resolved.length > 0 ? [`Resolved ${counted(resolved.length, 'note')}.`] : []),
    ...(notOpen.length > 0 ? [`Not open, so nothing to resolve: ${notOpen.join(', ')}.`] : []),
  ]
}
