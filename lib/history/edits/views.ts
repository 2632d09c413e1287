// A change as a line, a diff, JSON, and an entry in an editor's list.
import { existsSync } from 'node:fs'
import { formatBytes } from '../../../schemas/bytes.ts'
import type { EditSide } from '../../../schemas/edit.ts'
import { timeOf } from '../../../schemas/ids.ts'
import { counted, oneLine, spelledOut } from '../../config/plain-text.ts'
import { diffLines, type LineDiff } from '../../media/line-diff.ts'
import type { QueueMarks } from '../../sessions/edits/queue.ts'
import { fileOfEdit } from '../../sessions/edits/roots.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { trustedAuthors } from '../../store/trust.ts'
import { unifiedLines } from '../change-lines.ts'
import { localTime } from '../../config/times.ts'
import type { Line, Span } from '../styled.ts'
import { actionOf, fileKey, linesOf, storedEdit, type Change, type Texts } from './change.ts'

const NOT_COMPARED = {
  text: 'Too different to compare, or not kept',
  image: 'A picture, which the page shows',
  binary: 'A binary file',
  large: 'Too large to keep',
  secret: 'A secret file, whose content is not kept',
}

export interface QuickfixEntry {
  filename: string
  lnum: number
  col: number
  text: string
}

export class ChangeViews {
  private readonly trusted = trustedAuthors()
  private readonly files = new Map<string, string | undefined>()
  private readonly indexes: readonly ProjectIndex[]
  private readonly marks: QueueMarks

  constructor(indexes: readonly ProjectIndex[], marks: QueueMarks) {
    this.indexes = indexes
    this.marks = marks
  }

  line(change: Change, id: string, withPlace: boolean): Line {
    const { path, project, lane, author } = change.newest
    const spans: (Span | false)[] = [
      ['yellow', id],
      this.isUntrusted(change) && ['red', `[untrusted: ${oneLine(author, 40)}]`],
      ['dim', localTime(timeOf(change.newest.id)).slice(0, 19)],
      withPlace && ['cyan', `(${oneLine(`${project}/${lane}`, 200)})`],
      actionOf(change).charAt(0).toUpperCase(),
      ['bold', spelledOut(path)],
      ...sizeOf(change),
      ['dim', `(${originOf(change)}${this.isSeen(change) ? ', seen' : ''})`],
    ]
    return spans.flatMap((span, position) => (span ? [position > 0 ? ' ' : '', span] : []))
  }

  json(change: Change, diff?: LineDiff): object {
    const { id, project, lane, issue, session, author, machine, path, via, tool, subagent, form } =
      change.newest
    return {
      id,
      time: new Date(timeOf(id)).toISOString(),
      timestamp: timeOf(id),
      edits: change.edits.map((edit) => edit.id),
      project,
      lane,
      issue,
      session,
      author,
      machine,
      path,
      file: this.fileOf(change),
      line: Math.max(1, change.newest.line ?? 1),
      action: actionOf(change),
      form,
      ...linesOf(change),
      via,
      tool,
      subagent,
      unattributed: change.edits.some((edit) => edit.unattributed),
      untrusted: this.isUntrusted(change),
      seen: this.isSeen(change),
      patch: diff?.patch.join('\n'),
    }
  }

  /** Undefined for a file that cannot be opened. */
  quickfix(change: Change): QuickfixEntry | undefined {
    const filename = this.fileOf(change)
    if (!filename || !existsSync(filename)) return undefined
    const size = sizeOf(change).map(([, text]) => text)
    const text = `${size.join(' ')} (${originOf(change)})`
    return { filename, lnum: Math.max(1, change.newest.line ?? 1), col: 1, text }
  }

  private isUntrusted({ newest }: Change): boolean {
    return !this.trusted.has(newest.author) && storedEdit(newest, this.indexes)?.fetched === true
  }

  /** A stranger's record does not get to choose which file an editor opens. */
  private fileOf(change: Change): string | undefined {
    if (this.isUntrusted(change)) return undefined
    const key = `${change.newest.session} ${fileKey(change.newest)}`
    if (!this.files.has(key)) this.files.set(key, fileOfEdit(change.newest))
    return this.files.get(key)
  }

  private isSeen({ edits }: Change): boolean {
    return edits.every(({ id }) => this.marks.isSeen(id))
  }
}

function sizeOf(change: Change): Exclude<Span, string>[] {
  const lines = linesOf(change)
  if (!lines) return [['dim', change.newest.form]]
  if (lines.added + lines.removed === 0 && actionOf(change) === 'modified') return [['dim', 'redacted']]
  return [
    ['green', `+${lines.added}`],
    ['red', `-${lines.removed}`],
  ]
}

function originOf({ newest, edits }: Change): string {
  if (edits.length > 1) return counted(edits.length, 'edit')
  const { via, tool, subagent, unattributed, session } = newest
  const parts = [
    via === 'tool' ? tool : 'outside the edit tools',
    subagent && `${subagent} subagent`,
    unattributed ? 'unattributed' : session && `session ${session.slice(0, 13)}`,
  ]
  return oneLine(parts.filter(Boolean).join(', '), 200)
}

function describeSide(side: EditSide | undefined): string | undefined {
  const pixels = side?.width === undefined ? '' : `${side.width}×${side.height} `
  return side?.size === undefined ? undefined : `${pixels}${formatBytes(side.size)}`
}

/** Said in place of a diff that would be empty, or whose two sides would look alike. */
function unseenChange({ newest, oldest, edits }: Change, [before, after]: Texts): string | undefined {
  if (!oldest.before && !newest.after) return 'This file was made and deleted again.'
  if (!oldest.before || !newest.after) return before === after ? 'An empty file.' : undefined
  if (before === after)
    return edits.length > 1
      ? 'No line differs from before the first edit. Redacted secrets are not compared.'
      : 'The change is in text that is not kept, such as a redacted secret.'
  const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n')
  return withLineFeeds(before) === withLineFeeds(after) ? 'Only line endings changed.' : undefined
}

export function diffText(change: Change, texts: Texts | undefined): Line[] {
  const { newest, oldest } = change
  const unseen = texts && unseenChange(change, texts)
  if (unseen) return [[unseen]]
  const diff = texts && diffLines(...texts)
  const path = spelledOut(newest.path)
  if (diff) return unifiedLines(oldest.before && `a/${path}`, newest.after && `b/${path}`, diff.patch)
  const sides = [oldest.before, newest.after].flatMap((side) => describeSide(side) ?? [])
  const form = newest.form === 'text' ? oldest.form : newest.form
  return [[`${NOT_COMPARED[form]}${sides.length > 0 ? `: ${sides.join(' -> ')}` : '.'}`]]
}
