// Copies a pack without some of its objects. Git can only do that by planning the whole pack anew, which takes
// three times as long.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { readObjects } from '../git.ts'
import { orderOf } from './order.ts'
import { OFFSET_DELTA, readEntryHead, REF_DELTA, viewOf } from './pack-entry.ts'
import { OID_BYTES, type PackIndex } from './pack-index.ts'
import { packPath, writePack, type PackWriter } from './pack-writer.ts'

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

/** Gives the ids of the deltas whose base goes. They are left out, to be added whole. */
function copyEntries({ index, kept }: MarkedPack, descriptor: number, copy: PackWriter): string[] {
  const { offsets, positions, placeOf } = layoutOf(index)
  const [window, packEnd] = [new Window(descriptor), fstatSync(descriptor).size - OID_BYTES]
  const [newOffsets, oid] = [new Float64Array(index.count), Buffer.allocUnsafe(OID_BYTES)]
  const baseless: string[] = []
  positions.forEach((position, place) => {
    if (!kept[position]) return
    index.oidAt(position, oid)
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
    if (base !== undefined && !kept[base]) baseless.push(oid.toString('hex'))
    else if (base === undefined || type === REF_DELTA)
      newOffsets[position] = copy.copyEntry(oid, viewOf(bytes, start, end), index.checksumAt(position))
    else {
      const stream = viewOf(bytes, start + length, end)
      newOffsets[position] = copy.copyDelta(oid, newOffsets[base] || index.oidAt(base), size, stream)
    }
  })
  return baseless
}

/** Gives the copy's name. The original is left in place. */
export function filterPack(pack: MarkedPack): Promise<string | undefined> {
  return writePack(async (copy) => {
    const descriptor = openSync(packPath(`${pack.name}.pack`), 'r')
    try {
      const baseless = copyEntries(pack, descriptor, copy)
      while (baseless.length > 0) {
        const oids = baseless.splice(-WHOLE_OBJECTS_AT_ONCE)
        for (const [at, { type, content }] of (await readObjects(oids)).entries())
          copy.add(Buffer.from(oids[at] ?? '', 'hex'), type, content)
      }
    } finally {
      closeSync(descriptor)
    }
  })
}
