// One file for each command, with the source and V8's code of every chunk that it has loaded. A chunk then costs one read.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'

const HEADER_BYTES = 32 * 1024

export interface Chunk {
  source: string
  code: Buffer
}

/** A chunk's source and then its code lie `start` bytes after the header's line. */
type Entry = [start: number, sourceBytes: number, codeBytes: number, encoding: 'latin1' | 'utf16le']

interface Header {
  saves: number
  entries: Record<string, Entry>
}

export class CodeCache {
  private readonly folder: string
  private readonly path: string
  private header: Header = { saves: 0, entries: {} }
  private file = -1
  private bodyStart = 0

  constructor(folder: string, name: string) {
    this.folder = folder
    this.path = `${folder}/${name}`
    if (!existsSync(this.path)) return
    try {
      this.file = openSync(this.path, 'r')
      const head = this.bytesAt(0, HEADER_BYTES).toString('latin1')
      this.bodyStart = head.indexOf('\n') + 1
      this.header = JSON.parse(head.slice(0, this.bodyStart)) as Header
    } catch {
      // A damaged file is written anew.
    }
  }

  /** V8 keeps only the functions that have run. Saving again, ever more rarely, adds those of a command's other paths. */
  isDue(): boolean {
    return Math.random() * this.header.saves ** 2 < 1
  }

  read(id: string): Chunk | undefined {
    const entry = this.header.entries[id]
    if (!entry) return undefined
    const [start, sourceBytes, codeBytes, encoding] = entry
    const bytes = this.bytesAt(this.bodyStart + start, sourceBytes + codeBytes)
    if (bytes.length < sourceBytes + codeBytes) return undefined
    return { source: bytes.toString(encoding, 0, sourceBytes), code: bytes.subarray(sourceBytes) }
  }

  /** Chunks that this run has not loaded stay as they were. */
  save(loaded: () => Map<string, Chunk>): void {
    // Not named by the process's id, which containers that share an install may share too.
    const draft = `${this.path}.${Math.random().toString(36).slice(2)}`
    try {
      mkdirSync(this.folder, { recursive: true })
      const file = openSync(draft, 'wx')
      try {
        writeFileSync(file, this.contentWith(loaded()))
        // Half a file would be run as code.
        fsyncSync(file)
        renameSync(draft, this.path)
      } catch {
        // On a full disk, each run would leave another.
        rmSync(draft)
      }
      closeSync(file)
    } catch {
      // A read-only install compiles each time.
    }
  }

  private contentWith(chunks: ReadonlyMap<string, Chunk>): Buffer {
    const header: Header = { saves: this.header.saves + 1, entries: {} }
    const parts = []
    let start = 0
    for (const id of new Set([...chunks.keys(), ...Object.keys(this.header.entries)])) {
      const chunk = chunks.get(id) ?? this.read(id)
      if (!chunk) continue
      // V8's own two forms of text, which need no decoding.
      const encoding = /[\u0100-\uffff]/.test(chunk.source) ? 'utf16le' : 'latin1'
      const source = Buffer.from(chunk.source, encoding)
      header.entries[id] = [start, source.length, chunk.code.length, encoding]
      parts.push(source, chunk.code)
      start += source.length + chunk.code.length
    }
    return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...parts])
  }

  private bytesAt(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length)
    return bytes.subarray(0, readSync(this.file, bytes, 0, length, position))
  }
}
