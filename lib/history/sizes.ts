// How much each project's files weigh. A file that is used twice counts once, as it is stored once.
import { SIZES, type SizeRow } from '../feed/history-rows.ts'
import { headline, readThreads } from '../feed/thread.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'

export interface Sizes {
  bytes: number
  /** Largest first. */
  projects: { index: ProjectIndex; bytes: number }[]
  largest: { id: string; project: string; title: string; bytes: number }[]
}

const LARGEST_POSTS = 5

/** Bytes by content. */
type Files = Map<string, number>

function total(files: Files): number {
  let sum = 0
  for (const bytes of files.values()) sum += bytes
  return sum
}

export function sizesOf(indexes: readonly ProjectIndex[]): Sizes {
  const inStore: Files = new Map()
  let largest: { index: ProjectIndex; id: string; bytes: number }[] = []
  const projects = indexes.map((index) => {
    const inProject: Files = new Map()
    for (const day of index.days(SIZES)) {
      for (const { id, value } of index.listedOn<SizeRow>(SIZES, day)) {
        let bytes = 0
        for (const [content, size] of value) {
          inProject.set(content, size)
          bytes += size
        }
        if (id.startsWith('p_') && bytes > (largest[LARGEST_POSTS - 1]?.bytes ?? 0))
          largest = [...largest, { index, id, bytes }]
            .toSorted((a, b) => b.bytes - a.bytes)
            .slice(0, LARGEST_POSTS)
      }
    }
    for (const [content, size] of inProject) inStore.set(content, size)
    return { index, bytes: total(inProject) }
  })
  return {
    bytes: total(inStore),
    projects: projects.toSorted((a, b) => b.bytes - a.bytes),
    largest: largest.flatMap(({ index, id, bytes }) =>
      readThreads(index, [id]).map(({ post }) => ({
        id,
        project: index.project,
        title: headline(post),
        bytes,
      })),
    ),
  }
}
