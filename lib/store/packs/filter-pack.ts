// Copies a pack without some of its objects. Git can only do that by planning the whole pack anew, which takes
// three times as long.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { readObjects } from '../git.ts'
import { orderOf } from './order.ts'
import { OFFSET_DELTA, readEntryHead, REF_DELTA, viewOf } from './pack-entry.ts'
import { PackFile, packPath } from './pack-file.ts'
import { OID_BYTES, type PackEntries, type PackIndex } from './pack-index.ts'

const WINDOW_BYTES = 4 * 1024 * 1024
const WHOLE_OBJECTS_AT_ONCE = 2000

export interface MarkedPack {
  name: string
  index: PackIndex
  /** By position in the index: 1 for an object that stays. */
  kept: Uint8Array
}

/** The index's positions in the order in which their entries lie, and a way from an offset to its place in that. */
function layoutOf(index: PackIndex): {
  offsets: Float64Array
  positions: Uint32Array
  placeOf: (offset: number) => number
} {
  const [byPosition, offsets] = [new Float64Array(index.count), new Float64Array(index.count)]
  for (let position = 0; position < index.count; position++) byPosition[position] = index.offsetAt(position)
  const positions = orderOf(byPosition)
  for (let place = 0; place < index.count; place++) offsets[place] = byPosition[positions[place] ?? 0] ?? 0
  const placeOf = (offset: number): number => {
    let low = 0
    let high = offsets.length - 1
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((offsets[middle] ?? 0) < offset) low = middle + 1
      else high = middle
    }
    return low
  }
  return { offsets, positions, placeOf }
}

/** Holds a stretch of a file that is read from its start to its end. */
class Window {
  bytes = Buffer.allocUnsafe(WINDOW_BYTES)
  private from = 0
  private to = 0
  private readonly descriptor: number

  constructor(descriptor: number) {
    this.descriptor = descriptor
  }

  /** Gives the place of `start` in `bytes`. */
  cover(start: number, end: number): number {
    if (end > this.to) {
      if (end - start > this.bytes.length) this.bytes = Buffer.allocUnsafe(end - start)
      this.from = start
      this.to = start + readSync(this.descriptor, this.bytes, 0, this.bytes.length, start)
      if (end > this.to) throw new Error('A pack is shorter than its index says.')
    }
    return start - this.from
  }
}

/** Where each entry went, by its position in the old index. That is the new index's order too, which spares a sort. */
interface Copied {
  offsets: Float64Array
  checksums: Uint32Array
}

/** Gives the positions of the deltas whose base goes. They are left out, to be added whole. */
function copyEntries(
  { index, kept }: MarkedPack,
  descriptor: number,
  copy: PackFile,
  copied: Copied,
): number[] {
  const { offsets, positions, placeOf } = layoutOf(index)
  const [window, packEnd] = [new Window(descriptor), fstatSync(descriptor).size - OID_BYTES]
  const baseless: number[] = []
  positions.forEach((position, place) => {
    if (!kept[position]) return
    const offset = offsets[place] ?? 0
    const nextOffset = offsets[place + 1] ?? packEnd
    const start = window.cover(offset, nextOffset)
    const end = start + nextOffset - offset
    const { bytes } = window
    const { type, size, distance, length } = readEntryHead(bytes, start)
    const base =
      type === OFFSET_DELTA
        ? positions[placeOf(offset - distance)]
        : type === REF_DELTA
          ? index.find(bytes, start + length)
          : undefined
    if (base !== undefined && !kept[base]) return void baseless.push(position)
    copied.offsets[position] = copy.size
    const baseOffset = base === undefined ? 0 : (copied.offsets[base] ?? 0)
    if (base === undefined || type === REF_DELTA || (baseOffset > 0 && copy.size - baseOffset === distance))
      copy.copyEntry(viewOf(bytes, start, end))
    else {
      const stream = viewOf(bytes, start + length, end)
      copied.checksums[position] = copy.copyDelta(baseOffset || index.oidAt(base), size, stream)
    }
  })
  return baseless
}

async function addWhole(
  positions: number[],
  index: PackIndex,
  copy: PackFile,
  copied: Copied,
): Promise<void> {
  while (positions.length > 0) {
    const batch = positions.splice(-WHOLE_OBJECTS_AT_ONCE)
    const objects = await readObjects(batch.map((position) => index.oidAt(position).toString('hex')))
    for (const [at, { type, content }] of objects.entries()) {
      const position = batch[at] ?? 0
      copied.offsets[position] = copy.size
      copied.checksums[position] = copy.add(type, content)
    }
  }
}

function entriesOf({ index, kept }: MarkedPack, { offsets, checksums }: Copied): PackEntries {
  const entries: PackEntries = {
    oids: Buffer.allocUnsafe(index.count * OID_BYTES),
    offsets: [],
    checksums: [],
  }
  kept.forEach((stays, position) => {
    if (!stays) return
    index.oidAt(position, entries.oids, entries.offsets.length * OID_BYTES)
    entries.offsets.push(offsets[position] ?? 0)
    entries.checksums.push(checksums[position] ?? 0)
  })
  return entries
}

/** Gives the copy's name. The original is left in place. */
export async function filterPack(pack: MarkedPack): Promise<string | undefined> {
  const { name, index } = pack
  const copied = { offsets: new Float64Array(index.count), checksums: index.checksums() }
  const [descriptor, copy] = [openSync(packPath(`${name}.pack`), 'r'), new PackFile()]
  try {
    await addWhole(copyEntries(pack, descriptor, copy, copied), index, copy, copied)
    return await copy.finish(entriesOf(pack, copied))
  } finally {
    copy.close()
    closeSync(descriptor)
  }
}
