// Stock git on the store, untouched by the user's settings.
import { codeOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { gitMissing, isolatedGitEnv } from './repository.ts'
import { tieToLock } from './store-lock.ts'

export interface GitRun {
  input?: string
  /** It changes the store, so the caller holds the store's lock. */
  writes?: boolean
  /** Takes the output as it comes, in place of gathering it. */
  onOutput?: (chunk: Buffer) => void
  /** A file for the output, so that git goes on while this process is busy. */
  into?: number
  /** An exit status that is an answer and no failure. */
  orStatus?: number
}

export function runGit(
  args: readonly string[],
  { input, writes, onOutput, into, orStatus }: GitRun = {},
): Promise<{ status: number; output: Buffer }> {
  // Into a pipe, git would otherwise make a system call for each line.
  const child = childProcesses().spawn('git', args, {
    env: { ...isolatedGitEnv(), GIT_FLUSH: '0' },
    stdio: ['pipe', into ?? 'pipe', 'pipe'],
  })
  if (writes) tieToLock(child)
  const chunks: Buffer[] = []
  let complaint = ''
  child.stdout?.on('data', onOutput ?? ((chunk: Buffer) => chunks.push(chunk)))
  child.stderr?.on('data', (chunk: Buffer) => (complaint += chunk.toString()))
  child.stdin?.on('error', () => {}).end(input)
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(codeOf(error) === 'ENOENT' ? gitMissing() : error))
    child.on('close', (status) => {
      if (status === 0 || status === orStatus) return resolve({ status, output: Buffer.concat(chunks) })
      const cause = oneLine(complaint, 400) || 'it was stopped'
      reject(new UserError('git-failed', `git failed on the store (${cause}). Run "dailies doctor".`))
    })
  })
}

export interface RawObject {
  type: string
  content: Buffer
}

/** For many objects at once. Several times quicker for each than `readObject`, which answers one at a time. */
export async function readObjects(oids: readonly string[]): Promise<RawObject[]> {
  const { output } = await runGit(['cat-file', '--batch', '--buffer'], { input: `${oids.join('\n')}\n` })
  let start = 0
  return oids.map((oid) => {
    const lineEnd = output.indexOf(0x0a, start)
    const head = output.toString('latin1', start + oid.length + 1, lineEnd)
    const space = head.indexOf(' ')
    const size = Number(head.slice(space + 1))
    if (Number.isNaN(size))
      throw new UserError('git-failed', `The store lacks object ${oid}. Run "dailies doctor".`)
    start = lineEnd + size + 2
    return { type: head.slice(0, space), content: output.subarray(lineEnd + 1, start - 1) }
  })
}

export async function isAncestor(ancestor: string, tip: string): Promise<boolean> {
  return (
    ancestor === tip ||
    (await runGit(['merge-base', '--is-ancestor', ancestor, tip], { orStatus: 1 })).status === 0
  )
}

/** Lines of `git update-ref --stdin`, carried out together or not at all. */
export async function updateRefs(commands: readonly string[]): Promise<void> {
  if (commands.length === 0) return
  await runGit(['update-ref', '--stdin'], { input: `${commands.join('\n')}\n`, writes: true })
}
