// Each fix is written down before it is applied, so a kill loses none and a commit can hold them alone.
import { join } from 'node:path'
import { listFolder, readJson, replaceFile } from '../../config/private-files.ts'
import { contentOf, type Content } from '../../sessions/capture/content.ts'
import { recordEdit } from '../../sessions/capture/record-edit.ts'
import type { Review } from '../review.ts'
import { mergeInto, type FileChange } from './merge.ts'
import { keepUncommitted } from './recovery.ts'
import { swapText, textAt } from './tree.ts'

export interface Entry {
  number: number
  /** The round, and the finding or the attempt at the tests. */
  task: string
  title: string
  summary: string
  /** The files that a stranger's comment was on, if one led to it. */
  commented?: string[]
  changes: FileChange[]
  isApplied: boolean
}

const ledgerPath = ({ folder }: Review, ...names: string[]): string => join(folder, 'ledger', ...names)

/** Oldest first. */
export function readLedger(review: Review): Entry[] {
  return listFolder(ledgerPath(review))
    .flatMap((name) => readJson<Entry>(ledgerPath(review, name)) ?? [])
    .toSorted((a, b) => a.number - b.number)
}

function save(review: Review, entry: Entry): void {
  replaceFile(ledgerPath(review, `${entry.number}.json`), JSON.stringify(entry), { durable: true })
}

async function showInChanges(review: Review, changes: readonly FileChange[]): Promise<void> {
  const { place, session, workspace, options } = review
  if (!options.archive) return
  for (const { path, before, after } of changes) {
    const side = (text: string | null): Content | undefined =>
      text === null ? undefined : contentOf(path, Buffer.from(text), undefined, workspace.root)
    const change = { path, before: side(before), after: side(after) }
    await recordEdit(place, change, { session, via: 'tool', tool: 'review' }, Date.now())
  }
}

/** All of its files or none. False when one changed at the last moment. */
export async function applyEntry(review: Review, fix: Omit<Entry, 'number' | 'isApplied'>): Promise<boolean> {
  const { folder } = review.workspace
  const entry = { ...fix, number: listFolder(ledgerPath(review)).length + 1, isApplied: false }
  await keepUncommitted(
    review,
    entry,
    readLedger(review).flatMap(({ changes }) => changes),
  )
  save(review, entry)
  let made: FileChange[] = []
  try {
    for (const change of entry.changes) {
      if (!swapText(folder, change.path, change.before, change.after)) break
      made.push(change)
    }
  } finally {
    if (made.length < entry.changes.length)
      made = made.filter(({ path, before, after }) => !swapText(folder, path, after, before))
    save(review, { ...entry, changes: made, isApplied: true })
  }
  await showInChanges(review, made)
  return made.length === entry.changes.length
}

/** Whether the workspace has it, whatever else has changed since. */
export function isInPlace({ workspace, folder }: Review, change: FileChange): boolean {
  const current = textAt(workspace.folder, change.path)
  return current !== undefined && mergeInto(current, change, folder) === current
}

/** Finishes a fix that a kill cut short. A temporary workspace is new after a resume, and gets every fix again. */
export async function catchUp(review: Review): Promise<void> {
  const { folder, isTemporary } = review.workspace
  for (const entry of readLedger(review)) {
    if (entry.isApplied && !isTemporary) continue
    for (const { path, before, after } of entry.changes) swapText(folder, path, before, after)
    if (entry.isApplied) continue
    const changes = entry.changes.filter((change) => isInPlace(review, change))
    save(review, { ...entry, changes, isApplied: true })
    await showInChanges(review, changes)
  }
}
