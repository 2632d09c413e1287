// The source's files. Each is checked against its hash, so a log cannot name a file that is not its own.
import { readSync } from 'node:fs'
import type { SourceItem } from '../../schemas/agent-dailies.ts'
import { LIMITS } from '../../schemas/limits.ts'
import type { Item } from '../../schemas/records.ts'
import { crypto } from '../config/digest.ts'
import { codeOf } from '../config/errors.ts'
import { probe } from '../media/probe.ts'
import { withSourceFile } from '../media/source-file.ts'
import type { BulkFiles } from '../store/bulk-append.ts'
import type { TreeEntry } from '../store/read-object.ts'
import { writeFile } from '../store/write-file.ts'
import type { Report } from './report.ts'

/** A larger file is stored as `show` stores it: uncompressed, in chunks, and never whole in memory. */
const IN_BATCH_BYTES = 256 * 1024
/** The most small files that one record holds in memory. */
const IN_BATCH_FILES = 64
const EXTENSION = /^(?:\.[^/\\]*)?$/

interface Content {
  file: Buffer | TreeEntry
  sha256: string
  size: number
}

export class Blobs {
  /** By hash, for files that were shown many times. */
  private readonly written = new Map<string, Content>()
  private readonly folder: string
  private readonly report: Report

  constructor(folder: string, report: Report) {
    this.folder = folder
    this.report = report
  }

  /** Fills in what the bytes say of each item. One whose bytes are lost keeps its description, like a pruned one. */
  async take(items: readonly Item[], sources: ReadonlyMap<string, SourceItem>): Promise<BulkFiles> {
    const files: BulkFiles = new Map()
    for (const item of items) {
      const { sha256 } = item
      const ext = sources.get(item.id)?.ext ?? ''
      const path = `${this.folder}/blobs/${sha256.slice(0, 2)}/${sha256}${ext}`
      const label = `${item.name} (${item.id})`
      if (!EXTENSION.test(ext)) {
        this.report.note('missingFiles', label)
        continue
      }
      try {
        await withSourceFile(path, LIMITS.fileBytes, async (descriptor, length) => {
          const isSmall = length <= IN_BATCH_BYTES && files.size < IN_BATCH_FILES
          const content = isSmall
            ? inMemory(descriptor, length)
            : await this.stored(sha256, descriptor, length)
          if (content.sha256 !== sha256) return this.report.note('corruptFiles', label)
          Object.assign(item, { size: content.size }, await probe(item.name, descriptor, length))
          files.set(item.entry, content.file)
        })
      } catch (error) {
        if (codeOf(error) !== 'bad-file') throw error
        this.report.note('missingFiles', label)
      }
    }
    return files
  }

  private async stored(expected: string, descriptor: number, length: number): Promise<Content> {
    const known = this.written.get(expected)
    if (known) return known
    const { entry, sha256, size } = await writeFile(descriptor, length)
    const content = { file: entry, sha256, size }
    this.written.set(sha256, content)
    return content
  }
}

function inMemory(descriptor: number, length: number): Content {
  const buffer = Buffer.allocUnsafe(length)
  let size = 0
  for (let count = 1; count > 0 && size < length; size += count)
    count = readSync(descriptor, buffer, size, length - size, size)
  const file = buffer.subarray(0, size)
  return { file, sha256: crypto().hash('sha256', file), size: file.length }
}
