// One event's share of the record of changes, in one worktree.
import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative } from 'node:path'
import { tolerating } from '../../config/errors.ts'
import type { Place } from '../../project/place.ts'
import { isSecretFile } from '../redact/secret-files.ts'
import type { Cause } from './cause.ts'
import { contentOf, readContent, statOf, type Content } from './content.ts'
import { recordEdit, type Change } from './record-edit.ts'
import { compareFiles, followSwitches, suspects, takeBaseline } from './snapshot.ts'
import type { ToolEdit } from './tool-edit.ts'
import type { Turn } from './turns.ts'
import type { Worktree } from './worktree.ts'

/** Through links, which is how a worktree's root is known too. */
export function realPathOf(path: string): string {
  const real = tolerating(['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'], () => realpathSync.native(path))
  return real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)))
}

export class Capture {
  private readonly worktree: Worktree
  private readonly place: Place
  private readonly turn: Turn

  constructor(worktree: Worktree, place: Place, turn: Turn) {
    this.worktree = worktree
    this.place = place
    this.turn = turn
  }

  /** Records whatever differs from the last look. */
  async snapshot(cause: Cause): Promise<void> {
    const { worktree, turn } = this
    if (!worktree.index) return
    if (!worktree.baseline) return takeBaseline(worktree, turn.at)
    const uncommitted = await followSwitches(worktree, (change) => this.record(change, cause))
    const sightings = suspects(worktree).filter(({ path }) => uncommitted?.has(path) ?? true)
    const edited = sightings.length > 0 ? await turn.pathsOfLaterEdits() : new Set()
    const causeOf = (path: string): Cause => (cause.tool ? undefined : worktree.deferred.get(path)) ?? cause
    const defer = (path: string): void => void worktree.deferred.set(path, causeOf(path))
    const isEdited = ({ path }: { path: string }): boolean => edited.has(join(worktree.root, path))
    for (const { path } of sightings.filter(isEdited)) defer(path)
    const record = (change: Change): Promise<void> => this.record(change, causeOf(change.path))
    await compareFiles(
      worktree,
      sightings.filter((one) => !isEdited(one)),
      turn.at,
      { record, defer },
    )
    if (uncommitted) takeBaseline(worktree, turn.at)
  }

  async toolEdit({ path: named, told, existed }: ToolEdit, cause: Cause): Promise<void> {
    const { worktree } = this
    const absolute = realPathOf(named)
    const path = relative(worktree.root, absolute)
    const isInside = !path.startsWith('../')
    const stats = statOf(absolute)
    const isSecret = isSecretFile(named) || isSecretFile(absolute)
    const onDisk = stats && readContent(absolute, stats, isSecret)
    const known = isInside ? worktree.contentOf(path) : undefined
    let [before, after]: (Content | undefined)[] = [known, onDisk]
    if (told) {
      const usesCrLf = [known, onDisk].some((one) => one?.bytes?.includes('\r\n'))
      const asFile = (text: string): Content =>
        contentOf(absolute, Buffer.from(usesCrLf ? text.replace(/\r?\n/g, '\r\n') : text), isSecret)
      const outcomes = told.after.map(asFile)
      const original = told.before === null ? undefined : asFile(told.before)
      // The client reports text, and the bytes that we have seen are truer to line endings.
      before = original?.wording && original.wording === known?.wording ? known : original
      after =
        onDisk?.wording && outcomes.some(({ wording }) => wording === onDisk.wording) ? onDisk : outcomes[0]
      if (isInside) await this.recordGap({ path, before: known, after: before }, cause)
    } else if (!known && (existed || (onDisk && !worktree.baseline)))
      before = { form: onDisk?.form ?? 'text', identity: '' }

    const shownPath = isInside
      ? path
      : absolute.startsWith(`${homedir()}/`)
        ? `~${absolute.slice(homedir().length)}`
        : absolute
    if (before?.identity !== after?.identity) await this.record({ path: shownPath, before, after }, cause)
    if (isInside) worktree.remember(path, after, undefined, before)
  }

  /** Something else changed the file between our last look and the tool's. */
  private async recordGap(change: Change, { session }: Cause): Promise<void> {
    const { path, before, after } = change
    const deferred = this.worktree.deferred.get(path)
    const isLate = this.worktree.files.get(path)?.earlier?.includes(after?.wording ?? '')
    if (
      (!before && !deferred) ||
      before?.identity === after?.identity ||
      isLate ||
      (before && !before.wording)
    )
      return
    await this.record(change, deferred ?? { session, via: 'outside', unattributed: true })
  }

  /** Each gets a millisecond of its own, since ids give the order. */
  private record(change: Change, cause: Cause): Promise<void> {
    const { worktree, turn } = this
    const isClose = Math.abs(worktree.lastEditAt - turn.at) < 60_000
    worktree.lastEditAt = Math.max(Math.floor(turn.at), isClose ? worktree.lastEditAt + 1 : 0)
    return recordEdit(this.place, change, cause, worktree.lastEditAt)
  }
}
