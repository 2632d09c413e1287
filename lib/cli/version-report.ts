// What the agent should know about the earlier versions of what it has just shown.
import { oneLine } from '../config/plain-text.ts'
import type { Thread } from '../feed/thread.ts'
import { openNotesBefore, type SeriesReader, type VersionFinder } from '../feed/versions.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'

const NAMED_NOTES = 5

export function unchangedWarning({ post }: Thread, versionOf: VersionFinder): string | undefined {
  const same = post.items.flatMap((item) => {
    const version = versionOf(item)
    return version?.unchanged ? [`${item.name} is identical to v${version.number - 1}`] : []
  })
  return same.length > 0
    ? `${oneLine(same.join('; '), 300)}. If it should have changed, render it again.`
    : undefined
}

export function openNotesReminder(
  { post }: Thread,
  index: ProjectIndex,
  versionsBy: SeriesReader,
): string | undefined {
  const open = openNotesBefore(index, post, versionsBy)
  if (open.length === 0) return undefined
  const named = open.slice(-NAMED_NOTES).map((note) => `${note.record.id} "${oneLine(note.text, 50)}"`)
  const more = open.length > named.length ? `, and ${open.length - named.length} more` : ''
  return `Still open on earlier versions: ${named.join(', ')}${more}. Close one with \`dailies reply NOTE TEXT --resolve\`.`
}
