// Copies of stored files that a browser can show. Each is made once and kept in the cache, by content.
import { chmodSync, createReadStream, existsSync, renameSync } from 'node:fs'
import type { Item } from '../../schemas/records.ts'
import { crypto } from '../config/digest.ts'
import { codeOf, UserError } from '../config/errors.ts'
import { cachePath } from '../config/paths.ts'
import { makeFolder, PRIVATE_FILE, removeFile, uniqueName } from '../config/private-files.ts'
import { copyTo } from '../feed/copies.ts'
import {
  CANNOT_CONVERT,
  convertPicture,
  makePlayable,
  makePoster,
  needsConversionToDisplay,
  playsEverywhere,
  resizePicture,
  type Job,
} from '../media/converters.ts'

export const THUMBNAIL_WIDTH = 1280
const STILL_TIMEOUT_MS = 120_000

interface Recipe {
  extension: string
  mime: string
  suits(item: Item): boolean
  make(job: Job): Promise<void>
}

export const VARIANTS = {
  thumbnail: {
    extension: 'webp',
    mime: 'image/webp',
    suits: ({ kind, mime, width = 0, animated }) =>
      kind === 'image' &&
      /\/(?:png|jpeg|webp|avif)$/.test(mime) &&
      !animated &&
      width > THUMBNAIL_WIDTH * 1.25,
    make: (job) => resizePicture(job, THUMBNAIL_WIDTH),
  },
  display: {
    extension: 'png',
    mime: 'image/png',
    suits: ({ mime }) => needsConversionToDisplay(mime),
    make: convertPicture,
  },
  poster: { extension: 'jpg', mime: 'image/jpeg', suits: ({ kind }) => kind === 'video', make: makePoster },
  playable: {
    extension: 'webm',
    mime: 'video/webm',
    suits: ({ kind }) => kind === 'video' || kind === 'audio',
    make: makePlayable,
  },
} satisfies Record<string, Recipe>

export type Variant = keyof typeof VARIANTS

export function isVariant(name: string): name is Variant {
  return Object.hasOwn(VARIANTS, name)
}

export function derivedPath({ sha256 }: Pick<Item, 'sha256'>, variant: Variant): string {
  return cachePath('derived', `${sha256}.${variant}.${VARIANTS[variant].extension}`)
}

type Original = Pick<Item, 'sha256' | 'entry' | 'mime'>

async function sha256Of(path: string): Promise<string> {
  const hash = crypto().createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer)
  return hash.digest('hex')
}

export class Derivations {
  private readonly jobs = new Map<string, Promise<string>>()
  /** A long conversion must not hold up the pictures. */
  private readonly queues: Record<'long' | 'short', Promise<unknown>> = {
    long: Promise.resolve(),
    short: Promise.resolve(),
  }
  private readonly stopping = new AbortController()

  /** The path of the copy. `tree` is the folder of the file's record. */
  make(tree: string, file: Original, variant: Variant, onProgress?: Job['onProgress']): Promise<string> {
    const path = derivedPath(file, variant)
    if (existsSync(path)) return Promise.resolve(path)
    const known = this.jobs.get(path)
    if (known) return known
    const queue = variant === 'playable' ? 'long' : 'short'
    const job = this.queues[queue].then(() =>
      this.withJob(tree, file, variant, async (work) => {
        await VARIANTS[variant].make({ ...work, onProgress })
        chmodSync(work.output, PRIVATE_FILE)
        renameSync(work.output, path)
        return path
      }),
    )
    this.jobs.set(path, job)
    // A file that cannot be converted is not tried again. A missing ffmpeg may be installed meanwhile.
    this.queues[queue] = job.then(
      () => this.jobs.delete(path),
      (error: unknown) => codeOf(error) === CANNOT_CONVERT || this.jobs.delete(path),
    )
    return job
  }

  playsEverywhere(tree: string, file: Original): Promise<boolean> {
    return this.withJob(tree, file, 'poster', playsEverywhere)
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    await Promise.all(Object.values(this.queues))
  }

  private async withJob<T>(
    tree: string,
    file: Original,
    variant: Variant,
    work: (job: Job) => Promise<T>,
  ): Promise<T> {
    this.stopping.signal.throwIfAborted()
    const input = cachePath('converting', `${file.sha256}.${uniqueName()}`)
    const output = `${input}.${VARIANTS[variant].extension}`
    const limits = variant === 'playable' ? [] : [AbortSignal.timeout(STILL_TIMEOUT_MS)]
    try {
      makeFolder(cachePath('derived'))
      await copyTo(input, tree, file, { isPrivate: true })
      // Copies are kept by hash, so a fetched record that gave a false one could stand in for another's file.
      if ((await sha256Of(input)) !== file.sha256)
        throw new UserError(CANNOT_CONVERT, 'The file is not the one that its record describes.')
      return await work({
        input,
        output,
        mime: file.mime,
        signal: AbortSignal.any([this.stopping.signal, ...limits]),
      })
    } finally {
      for (const path of [input, output]) removeFile(path)
    }
  }
}
