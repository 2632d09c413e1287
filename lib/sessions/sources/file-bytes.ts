import { createReadStream } from 'node:fs'
import { Readable } from 'node:stream'
import { constants, createGunzip } from 'node:zlib'
import { messageOf, UserError } from '../../config/errors.ts'

const CHUNK_BYTES = 256 * 1024
const GZIP = '1f8b'
const ZSTD = '28b52ffd'

async function* unpacked(chunks: AsyncIterableIterator<Buffer>): AsyncGenerator<Buffer> {
  const first = await chunks.next()
  if (first.done) return
  async function* whole(): AsyncGenerator<Buffer> {
    yield first.value as Buffer
    yield* chunks
  }
  const start = first.value.toString('hex', 0, 4)
  if (start === ZSTD) throw new Error('it is compressed with zstd, so unpack it first')
  if (!start.startsWith(GZIP)) return yield* whole()
  // A file that was cut short gives what it has.
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH })
  yield* Readable.from(whole(), { objectMode: false })
    .on('error', (error) => gunzip.destroy(error))
    .pipe(gunzip)
}

export function cannotRead(path: string, error: unknown): UserError {
  return new UserError('cannot-read', `Cannot read ${path}: ${messageOf(error)}.`)
}

/** Unpacked if it is gzipped, whatever its name. It is read once, so it may be a pipe. */
export async function* bytesOfFile(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })
  try {
    yield* unpacked(file[Symbol.asyncIterator]())
  } catch (error) {
    throw cannotRead(path, error)
  } finally {
    file.destroy()
  }
}
