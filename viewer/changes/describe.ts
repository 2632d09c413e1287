// What is said about a row, in the list and above its diff.
import { placeName } from '../../schemas/place-names.ts'
import type { ChangeRow, EditSideName, SiteEdit } from '../../schemas/site-edits.ts'
import { safeName } from '../authors/name.ts'
import { type Pair, SIDES } from '../compare/pair.ts'
import { readBytes } from '../media/request.ts'
import { pathTo } from '../state/overview.ts'
import { labelOf, sessionLabel } from '../state/scope-path.ts'
import { formatBytes } from '../text/measures.ts'
import { words } from './words.ts'

export const SIDE_NAMES: Pair<EditSideName> = ['before', 'after']

/** The edits that a row's two sides are of. */
export const editsOf = ({ first, edit }: ChangeRow): Pair<SiteEdit> => [first ?? edit, edit]

/** Its project, issue or lane, and session, named as in the sidebar. */
export function ownersOf({ project, issue, lane, session, scopes }: SiteEdit): string[] {
  const node = session ? pathTo(scopes.at(-1) ?? '').at(-1) : undefined
  return [
    project,
    placeName({ issue, lane }),
    ...(session ? [node ? labelOf(node) : sessionLabel(session)] : []),
  ]
}

export function labelsOf(row: ChangeRow, outside = words.labels.outside): string[] {
  const [first, last] = editsOf(row)
  const { labels } = words
  return [
    !last.after ? labels.deleted : !first.before && labels.created,
    last.unattributed && labels.unattributed,
    last.via === 'outside' && outside,
    last.subagent && labels.subagent(safeName(last.subagent)),
    last.fetched && labels.machine(safeName(last.machine)),
    row.cleared && labels.cleared,
  ].flatMap((label) => label || [])
}

/** What the diff itself cannot say. */
export function explanationOf(row: ChangeRow): string[] {
  const [{ before, form: formBefore }, { after, form, via, tool, unattributed, fetched }] = editsOf(row)
  const { explains } = words
  const isKept = form === 'text' || form === 'image'
  const sizes = [before?.size, after?.size].flatMap((size) => (size === undefined ? [] : formatBytes(size)))
  return [
    !before && (after ? explains.created : explains.transient),
    before && !after && explains.deleted,
    !(before && after) && (before ?? after)?.size === 0 && explains.empty,
    !isKept && `${explains[form]} ${sizes.join(' → ')}`,
    isKept && before && (!before.entry || formBefore !== form) && explains.unknownBefore,
    isKept && after && !after.entry && explains.unknownAfter,
    via === 'outside' && explains.outside(tool && safeName(tool)),
    unattributed && explains.unattributed,
    fetched && explains.fetched,
  ].flatMap((sentence) => sentence || [])
}

/** A side whose content can be shown. */
export interface KeptSide {
  url: string
  size: number
  mime?: string
  width?: number
  height?: number
}

export function keptSide(edits: Pair<SiteEdit>, side: 0 | 1): KeptSide | undefined {
  const [{ form, sides, mime }, name] = [edits[side], SIDE_NAMES[side]]
  const { entry, size = 1, width, height } = edits[side][name] ?? {}
  return entry && form === edits[1].form ? { url: sides + name, size, mime, width, height } : undefined
}

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf]

async function hasByteOrderMark(side: KeptSide | undefined): Promise<boolean> {
  if (!side || side.size < BYTE_ORDER_MARK.length) return false
  const start = new Uint8Array(await readBytes(side.url, BYTE_ORDER_MARK.length))
  return BYTE_ORDER_MARK.every((byte, index) => start[index] === byte)
}

/** What changed, for two sides whose lines read the same. */
export async function unseenChangeOf(edits: Pair<SiteEdit>): Promise<string> {
  const [first, last] = edits
  const { explains } = words
  if (first.before?.sha256 === last.after?.sha256)
    return first.id === last.id ? explains.redacted : explains.undone
  const [had, has] = await Promise.all(SIDES.map((side) => hasByteOrderMark(keptSide(edits, side))))
  return had === has ? explains.lineEndings : explains.byteOrderMark
}
