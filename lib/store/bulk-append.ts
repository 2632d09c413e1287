// Many records at once. `git fast-import` packs one batch while the caller prepares the next.
import { closeSync, writeFileSync } from 'node:fs'
import { LIMITS } from '../../schemas/limits.ts'
import type { Envelope } from '../../schemas/envelope.ts'
import { codeOf, UserError } from '../config/errors.ts'
import { cachePath } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { openUnnamed } from '../config/private-files.ts'
import { childProcesses } from '../config/processes.ts'
import { commitIdentity, commitMessage, encodeRecord, type Description } from './encode-record.ts'
import { GatheredBytes } from './gathered-bytes.ts'
import { hourOf, RECORD_FILE } from './layout.ts'
import { objectsLanded } from './object-files.ts'
import type { TreeEntry } from './read-object.ts'
import { advanceRef } from './ref-lock.ts'
import { refName, tipOf, type Stream } from './refs.ts'
import { ensureStore, gitMissing, isolatedGitEnv } from './repository.ts'
import { tieToLock } from './store-lock.ts'

/** These bound the memory of this process and of git, and what a kill can cost. */
const BATCH_RECORDS = 10_000
const BATCH_BYTES = 32 * 1024 * 1024

/** Otherwise glibc hands zlib's memory back to the system after every object, which doubles git's time. */
const KEEP_FREED_MEMORY = { MALLOC_TRIM_THRESHOLD_: '67108864', MALLOC_TOP_PAD_: '4194304' }

/** Compressing files and seeking deltas between them more than doubles git's time, and media gains nothing by it. */
const FAST_IMPORT = '-c pack.compression=0 fast-import --big-file-threshold=1 --quiet --done'.split(' ')

/** By entry name: a small file's bytes, or what is in the store already. */
export type BulkFiles = Map<string, Buffer | TreeEntry>

interface Branch {
  ref: string
  /** By this, git is asked for the last commit. */
  mark: number
  /** Its first commit's parent is known only once the batch before has landed. */
  writeParent: (line: string) => void
}

/** Runs git on a file that has no name, so that it needs nothing more of this process and leaves nothing behind. */
async function fastImport(stream: GatheredBytes, branches: number): Promise<string> {
  const { writing, reading } = openUnnamed(cachePath())
  try {
    for (const bytes of stream.buffers()) writeFileSync(writing, bytes)
    const args = [...FAST_IMPORT, `--active-branches=${branches}`]
    const env = { ...isolatedGitEnv(), ...KEEP_FREED_MEMORY }
    const git = childProcesses().spawn('git', args, { env, stdio: [reading, 'pipe', 'pipe'] })
    tieToLock(git)
    let [output, complaint] = ['', '']
    git.stdout?.on('data', (chunk: Buffer) => (output += chunk.toString()))
    git.stderr?.on('data', (chunk: Buffer) => (complaint += chunk.toString()))
    return await new Promise((resolve, reject) => {
      git.on('error', (error) => reject(codeOf(error) === 'ENOENT' ? gitMissing() : error))
      git.on('close', (status) =>
        status === 0
          ? resolve(output)
          : reject(new Error(`git fast-import failed: ${oneLine(complaint, 300)}`)),
      )
    })
  } finally {
    closeSync(writing)
    closeSync(reading)
  }
}

/** git writes the objects only. The refs move here, so a git that outlives a killed process changes nothing. */
async function land(stream: GatheredBytes, branches: readonly Branch[]): Promise<void> {
  ensureStore()
  await objectsLanded()
  const parents = branches.map(({ ref }) => tipOf(ref))
  for (const [position, { ref, mark, writeParent }] of branches.entries()) {
    if (parents[position]) writeParent(`from ${parents[position]}\n`)
    stream.write(`get-mark :${mark}\nreset ${ref}\n\n`)
  }
  stream.write('done\n')
  const tips = (await fastImport(stream, branches.length)).split('\n')
  for (const [position, { ref }] of branches.entries()) {
    await advanceRef(ref, async (parent) => {
      const tip = tips[position]
      if (tip && parent === parents[position]) return tip
      throw new UserError('store-busy', `Another process changed ${ref} meanwhile. Run the command again.`)
    })
  }
}

/** Makes the same commits as `appendRecord`, on refs that nothing else is writing to. */
export class BulkAppender {
  private stream = new GatheredBytes()
  private branches = new Map<string, Branch>()
  private records = 0
  private landing: Promise<void> = Promise.resolve()

  get isFull(): boolean {
    return this.records >= BATCH_RECORDS || this.stream.length >= BATCH_BYTES
  }

  /** False, and nothing is added, when the record is too large to be read back. */
  add(
    project: string,
    record: Envelope,
    subject: Description,
    files: BulkFiles = new Map(),
    refs?: Stream,
  ): boolean {
    const encoded = Buffer.from(encodeRecord(record))
    if (encoded.length > LIMITS.recordBytes) return false
    const ref = refName(project, record.writer, refs)
    const known = this.branches.get(ref)
    const mark = known?.mark ?? this.branches.size + 1
    const message = commitMessage(record, subject)
    const header = `commit ${ref}\nmark :${mark}\ncommitter ${commitIdentity(record)}\n`
    this.stream.write(`${header}data ${Buffer.byteLength(message)}\n${message}`)
    if (!known) this.branches.set(ref, { ref, mark, writeParent: this.stream.leaveGap() })
    const folder = `${hourOf(record.id).join('/')}/${record.id}`
    for (const [entry, file] of files) this.writeFile(`${folder}/${entry}`, file)
    this.writeFile(`${folder}/${RECORD_FILE}`, encoded)
    this.records++
    return true
  }

  /** Waits until the batch before has landed, and starts on what was added since. A ref gets all of that or none. */
  async send(): Promise<void> {
    await this.landing
    if (this.records === 0) return
    this.landing = land(this.stream, [...this.branches.values()])
    // The next call reports a failure.
    this.landing.catch(() => {})
    this.stream = new GatheredBytes()
    this.branches = new Map()
    this.records = 0
  }

  async finish(): Promise<void> {
    await this.send()
    await this.landing
  }

  private writeFile(path: string, file: Buffer | TreeEntry): void {
    if (!Buffer.isBuffer(file))
      return this.stream.write(`M ${file.isTree ? '040000' : '100644'} ${file.oid} ${path}\n`)
    this.stream.write(`M 100644 inline ${path}\ndata ${file.length}\n`)
    this.stream.write(file)
  }
}
