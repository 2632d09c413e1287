// Entire's checkpoints in a repository: on one branch, or on a ref each. Nothing is written or fetched.
import { codeOf, UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { childProcesses } from '../../config/processes.ts'
import { gitMissing, isolatedGitEnv } from '../../store/repository.ts'

/** The files of any number of checkpoints. */
export interface CheckpointFiles {
  paths: string[]
  read(path: string): AsyncIterable<Buffer>
  /** For many small files. One that cannot be had is empty. */
  readAll(paths: readonly string[]): Promise<string[]>
  /** The same for files that are known to have the same content. */
  identify(path: string): string
}

const REFS = [
  'refs/heads/entire/checkpoints/v1',
  'refs/remotes/*/entire/checkpoints/v1',
  'refs/entire/checkpoints',
]

async function* outputOf(gitDir: string, args: readonly string[], input = ''): AsyncGenerator<Buffer> {
  // A partial clone would otherwise fetch what it lacks.
  const env = { ...isolatedGitEnv(), GIT_DIR: gitDir, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' }
  const git = childProcesses().spawn('git', args, { env })
  let complaint = ''
  git.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()))
  git.stdin.on('error', () => {}).end(input)
  const ended = new Promise((resolve) => git.on('error', resolve).on('close', resolve))
  try {
    yield* git.stdout
    const status = await ended
    if (codeOf(status) === 'ENOENT') throw gitMissing()
    if (status !== 0)
      throw new UserError(
        'git-failed',
        `Cannot read the checkpoints in ${gitDir}: ${oneLine(complaint, 300)}`,
      )
  } finally {
    git.kill()
  }
}

async function askGit(
  gitDir: string,
  args: readonly string[],
  input: readonly string[] = [],
): Promise<Buffer> {
  const chunks = []
  for await (const chunk of outputOf(gitDir, args, input.map((line) => `${line}\n`).join('')))
    chunks.push(chunk)
  return Buffer.concat(chunks)
}

/** By `REF:/PATH`. There may be thousands of refs, so one process lists them all, as differences from nothing. */
async function listBlobs(gitDir: string): Promise<Map<string, string>> {
  const ask = async (args: string[], input?: string[]): Promise<string> =>
    (await askGit(gitDir, args, input)).toString()
  const refs = await ask(['for-each-ref', '--format=%(tree) %(refname)', ...REFS])
  const refOfTree = new Map(
    Array.from(refs.matchAll(/^(\w+) (.+)/gm), ([, tree = '', ref = '']) => [tree, ref]),
  )
  const empty = (await ask(['hash-object', '-t', 'tree', '--stdin'])).trim()
  const pairs = Array.from(refOfTree.keys(), (tree) => `${empty} ${tree}`)
  const listing = await ask(['diff-tree', '--stdin', '-r', '--no-renames'], pairs)
  const blobs = new Map<string, string>()
  let ref = ''
  for (const [, tree, blob = '', path] of listing.matchAll(/^\w+ (\w+)$|^:0+ 100\d+ 0+ (\w+) A\t(.+)/gm)) {
    if (tree) ref = refOfTree.get(tree) ?? ''
    else blobs.set(`${ref}:/${path}`, blob)
  }
  return blobs
}

async function readBlobs(gitDir: string, blobs: readonly string[]): Promise<string[]> {
  const output = await askGit(gitDir, ['cat-file', '--batch=%(objectsize)', '--buffer'], blobs)
  let next = 0
  return blobs.map(() => {
    const start = output.indexOf(0x0a, next) + 1
    const size = Number(output.toString('latin1', next, start))
    next = Number.isNaN(size) ? start : start + size + 1
    return output.toString('utf8', start, start + (size || 0))
  })
}

export async function filesOnRefs(gitDir: string): Promise<CheckpointFiles> {
  const blobs = await listBlobs(gitDir)
  const identify = (path: string): string => blobs.get(path) ?? ''
  return {
    paths: [...blobs.keys()],
    read: (path) => outputOf(gitDir, ['cat-file', 'blob', identify(path)]),
    readAll: (paths) => readBlobs(gitDir, paths.map(identify)),
    identify,
  }
}
