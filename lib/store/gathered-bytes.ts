const CHUNK_BYTES = 1024 * 1024
/** Of a UTF-16 code unit, in UTF-8. */
const MOST_BYTES = 3

/** Many small pieces, copied into a few large buffers, since a buffer for each costs more than the copy. */
export class GatheredBytes {
  length = 0
  private readonly parts: Buffer[] = []
  private chunk = Buffer.alloc(0)
  private used = 0

  write(piece: string | Buffer): void {
    const room = typeof piece === 'string' ? piece.length * MOST_BYTES : piece.length
    if (this.used + room > this.chunk.length) {
      this.cut()
      this.chunk = Buffer.allocUnsafe(Math.max(room, CHUNK_BYTES))
    }
    const count =
      typeof piece === 'string' ? this.chunk.write(piece, this.used) : piece.copy(this.chunk, this.used)
    this.used += count
    this.length += count
  }

  /** Gives a function that puts a text at this place, later. */
  leaveGap(): (text: string) => void {
    this.cut()
    const place = this.parts.push(Buffer.alloc(0)) - 1
    return (text) => void (this.parts[place] = Buffer.from(text))
  }

  buffers(): readonly Buffer[] {
    this.cut()
    return this.parts
  }

  private cut(): void {
    this.parts.push(this.chunk.subarray(0, this.used))
    this.chunk = this.chunk.subarray(this.used)
    this.used = 0
  }
}
