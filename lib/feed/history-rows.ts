// What the index lists of each record, so that `log` and `status` can pass over a thread without reading it.
import { posix } from 'node:path'
import type { Item, Post, Response } from '../../schemas/records.ts'
import type { Filing } from '../store/index/project-index.ts'
import type { Tree } from '../store/read-object.ts'

export const HISTORY = 'history'
export const SIZES = 'sizes'

export type HistoryRow = [kind: string, post: string, author: string, ...sources: string[]]
export type SizeRow = [content: string, bytes: number][]

/** Enough to tell a store's files apart when counting. */
const CONTENT_DIGITS = 12

export const contentOf = (oid: string): string => oid.slice(0, CONTENT_DIGITS)

/** What a person calls the record. */
export function kindOf(record: Post | Response): string {
  if (record.kind === 'comment') return 'note'
  if (record.kind !== 'post') return record.kind
  if (record.devlog) return 'devlog'
  return record.questions.length > 0 ? 'question' : 'post'
}

/** Where one of an item's side files lay in the project. */
export function sourceOfSideFile({ source, path }: Item, sideFile: string): string | undefined {
  if (!source || !path) return undefined
  // A folder that was shown as a site has the folder for its source.
  return posix.join(`/${source}`.endsWith(`/${path}`) ? source.slice(0, -path.length) : source, sideFile)
}

/** The paths in the project of an item and its side files. */
export function sourcesOf(item: Item): string[] {
  const { source, path, sideFiles = [] } = item
  const paths = path ? [path, ...sideFiles.map((file) => file.path)] : []
  return source ? [...new Set([source, ...paths.flatMap((one) => sourceOfSideFile(item, one) ?? [])])] : []
}

function filesOf(record: Post | Response): { entry: string; size: number }[] {
  if (record.kind === 'comment') return [record.still ?? [], record.references ?? []].flat()
  const items = record.kind === 'post' ? record.items : record.kind === 'correction' && record.files?.items
  return (items || []).flatMap((item) => [item, ...(item.sideFiles ?? [])])
}

/** `folder` is what lies beside the record now, so a file that was pruned has no size. */
export function withHistory(record: Post | Response, folder: Tree, filing: Filing): Filing {
  if (record.kind === 'receipt') return filing
  const post = record.about ?? record.id
  const sources = record.kind === 'post' ? record.items.flatMap(sourcesOf) : []
  const lists: Filing['lists'] = [[HISTORY, [kindOf(record), post, record.author, ...sources]]]
  const sizes = filesOf(record).flatMap(({ entry, size }): SizeRow => {
    const oid = folder.get(entry)?.oid
    return oid ? [[contentOf(oid), size]] : []
  })
  if (sizes.length > 0) lists.push([SIZES, [...new Map(sizes)]])
  return { ...filing, lists: [...(filing.lists ?? []), ...lists] }
}
