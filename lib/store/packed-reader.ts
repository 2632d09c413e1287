// isomorphic-git reads a whole pack to get one object, so packs are left to one `git cat-file` process.
import type { ChildProcessByStdio } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Readable, Writable } from 'node:stream'
import { codeOf } from '../config/errors.ts'
import { childProcesses } from '../config/processes.ts'
import { MAX_OBJECT_BYTES } from './layout.ts'
import { gitMissing, isolatedGitEnv } from './repository.ts'

const IDLE_MS = 3000
const NEWLINE = 0x0a

interface Request {
  resolve(content: Buffer | undefined): void
  reject(error: Error): void
}

class PackedReader {
  private readonly git: ChildProcessByStdio<Writable, Readable, null>
  private readonly requests = new Map<number, Request>()
  private asked = 0
  private answered = 0
  private unsent = ''
  private received: Buffer[] = []
  private receivedBytes = 0
  private neededBytes = 0
  /** What is still to come of an object that is too large, and counts as missing. */
  private unwantedBytes = 0
  private idle?: NodeJS.Timeout
  closed = false

  constructor() {
    this.git = childProcesses().spawn('git', ['cat-file', '--batch'], {
      env: isolatedGitEnv(),
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    this.git.stdout.on('data', (chunk: Buffer) => this.receive(chunk))
    this.git.stdin.on('error', () => {})
    this.git.on('error', (error) => this.fail(codeOf(error) === 'ENOENT' ? gitMissing() : error))
    this.git.on('close', () => this.fail(new Error('git cat-file stopped. Run "dailies git fsck".')))
  }

  read(oid: string): Promise<Buffer | undefined> {
    clearTimeout(this.idle)
    if (this.requests.size === 0) this.keepProcessAlive(true)
    if (!this.unsent) process.nextTick(() => this.send())
    this.unsent += `${oid}\n`
    return new Promise((resolve, reject) => this.requests.set(this.asked++, { resolve, reject }))
  }

  /** An idle reader must not: see `exitSoon`. */
  private keepProcessAlive(keeps: boolean): void {
    for (const handle of [this.git, this.git.stdout as Socket]) handle[keeps ? 'ref' : 'unref']()
  }

  private send(): void {
    this.git.stdin.write(this.unsent)
    this.unsent = ''
  }

  private receive(whole: Buffer): void {
    const chunk = whole.subarray(this.unwantedBytes)
    this.unwantedBytes -= whole.length - chunk.length
    this.received.push(chunk)
    this.receivedBytes += chunk.length
    if (this.receivedBytes < this.neededBytes) return
    let rest = Buffer.concat(this.received)
    this.neededBytes = 0
    for (let lineEnd = rest.indexOf(NEWLINE); lineEnd >= 0; lineEnd = rest.indexOf(NEWLINE)) {
      // Either "<oid> <type> <size>", the content and a newline, or "<oid> missing".
      const size = rest.toString('latin1', 0, lineEnd).split(' ')[2]
      const end = size === undefined ? lineEnd + 1 : lineEnd + Number(size) + 2
      const isTooLarge = Number(size) > MAX_OBJECT_BYTES
      if (isTooLarge) this.unwantedBytes = Math.max(0, end - rest.length)
      else if (end > rest.length) {
        this.neededBytes = end
        break
      }
      this.requests
        .get(this.answered)
        ?.resolve(size === undefined || isTooLarge ? undefined : rest.subarray(lineEnd + 1, end - 1))
      this.requests.delete(this.answered++)
      rest = rest.subarray(end)
    }
    this.received = [rest]
    this.receivedBytes = rest.length
    clearTimeout(this.idle)
    if (this.requests.size > 0) return
    this.idle = setTimeout(() => this.close(), IDLE_MS).unref()
    this.keepProcessAlive(false)
  }

  close(): void {
    clearTimeout(this.idle)
    this.closed = true
    this.git.stdin.end()
  }

  private fail(error: Error): void {
    this.closed = true
    for (const request of this.requests.values()) request.reject(error)
    this.requests.clear()
  }
}

let reader: PackedReader | undefined

export function readPacked(oid: string): Promise<Buffer | undefined> {
  if (!reader || reader.closed) reader = new PackedReader()
  return reader.read(oid)
}
