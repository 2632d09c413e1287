import { createMemo } from 'solid-js'
import type { Series, SiteComment, SiteItem, SitePost } from '../../schemas/site.ts'
import type { Carried } from '../notes/note.tsx'
import { draftOn } from '../state/drafts.ts'
import { useSeries } from './series.ts'

export interface FileNotes {
  /** Those of earlier versions that are open, or were resolved here, and then its own. */
  notes: () => SiteComment[]
  /** For a note with a place. It is the same on every version. */
  numberOf: (note: SiteComment) => number | undefined
  originOf: (note: SiteComment) => Carried | undefined
}

export function createFileNotes(post: SitePost, item: SiteItem, own: () => SiteComment[]): FileNotes {
  const number = item.version?.number ?? 1
  const series: Series = number > 1 ? useSeries(post, item) : { versions: [], notes: [] }
  const earlierVersions = createMemo(
    () =>
      new Map(
        series.versions
          .filter((version) => version.number < number)
          .map((version) => [version.post, version]),
      ),
  )
  const earlier = createMemo(() =>
    series.notes.filter((note) => note.post !== post.id && earlierVersions().has(note.post)),
  )

  /** A resolved note stays with the version that addresses it. If none does, it stays wherever it had been carried. */
  function isCarried({ state, resolution }: SiteComment): boolean {
    if (!resolution) return state === 'open'
    return series.versions.some((version) => version.post === resolution.post)
      ? resolution.post === post.id
      : Date.parse(resolution.at) >= Date.parse(post.at)
  }

  // One that is being edited stays too.
  const carried = createMemo(() => {
    const kept = new Set(
      earlier()
        .filter((note) => isCarried(note) || draftOn({ post: note.post, note: note.id }).text)
        .map(({ id }) => id),
    )
    return earlier().filter(({ id, to = id }) => kept.has(to))
  })
  const numbers = createMemo(
    () =>
      new Map(
        [...earlier(), ...own()].filter(({ anchor }) => anchor).map(({ id }, index) => [id, index + 1]),
      ),
  )

  return {
    notes: createMemo(() => [...carried(), ...own()]),
    numberOf: ({ id }) => numbers().get(id),
    originOf(note): Carried | undefined {
      const { post: holder = '', machine } = carried().find(({ id }) => id === note.id) ?? {}
      const version = earlierVersions().get(holder)
      return version && { post: version.post, item: version.item, version: version.number, machine }
    },
  }
}
