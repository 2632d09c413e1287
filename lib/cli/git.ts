import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { codeOf, UserError } from '../config/errors.ts'
import { cachePath, storePath } from '../config/paths.ts'
import { makeFolder, replaceFile } from '../config/private-files.ts'
import { placeOf } from '../project/place.ts'
import { attributes, ATTRIBUTES_FILE } from '../store/attributes.ts'
import { isOwnRef, refName, tipsOf, type Tips } from '../store/refs.ts'
import { ensureStore, gitMissing, usersGitEnv, writerId } from '../store/repository.ts'
import { hidesUntrustedPosts } from '../store/trust.ts'
import { holdsProject, readRemotes } from '../sync/remotes.ts'
import type { Arguments } from './arguments.ts'

const READS_HISTORY = [
  'log',
  'show',
  'grep',
  'diff',
  'shortlog',
  'ls-tree',
  'cat-file',
  'rev-list',
  'diff-tree',
  'archive',
  'rev-parse',
  'blame',
]

/** Given no revision, these get each of the project's refs. */
const READS_MANY_REFS = ['log', 'shortlog', 'grep']

/** The store's own HEAD names no commit, since fsck wants a branch there. This lends it the project's tip. */
function gitDirAtProjectTip(projectId: string, tips: Tips): string | undefined {
  const tip = tips[refName(projectId, writerId())] ?? Object.values(tips)[0]
  if (!tip) return undefined
  const folder = cachePath('heads', projectId)
  makeFolder(folder)
  replaceFile(`${folder}/commondir`, `${storePath()}\n`)
  replaceFile(`${folder}/HEAD`, `${tip}\n`)
  return folder
}

/** A fetched ref may hold an untrusted author's words, so an agent gets it only by naming it. */
function readableTips(projectId: string): Tips {
  return Object.fromEntries(
    Object.entries(tipsOf(projectId)).filter(([ref]) => isOwnRef(ref) || !hidesUntrustedPosts()),
  )
}

function namesRevision(
  subcommand: string,
  words: readonly string[],
  gitDir: string,
  env: NodeJS.ProcessEnv,
): boolean {
  if (words.some((word) => /^--(?:all|glob|branches|tags|remotes|stdin)(?:=|$)/.test(word))) return true
  // The first operand of grep is its pattern, which may look like a commit's id.
  const operands = words.filter((word) => !word.startsWith('-')).slice(subcommand === 'grep' ? 1 : 0)
  return operands.some(
    (word) =>
      spawnSync('git', [`--git-dir=${gitDir}`, 'rev-parse', '--revs-only', word], { env }).stdout?.length > 0,
  )
}

/** With several remotes, a bare `git push` would take the last that was set. */
async function pushDefault(): Promise<string[]> {
  const { projectId } = placeOf(process.cwd())
  const remote = (await readRemotes()).find((one) => holdsProject(one, projectId))
  return remote ? ['-c', `remote.pushDefault=${remote.name}`] : []
}

export async function run({ positionals }: Arguments): Promise<number> {
  ensureStore()
  if (!existsSync(storePath(ATTRIBUTES_FILE))) replaceFile(storePath(ATTRIBUTES_FILE), attributes())
  const at = positionals.findIndex(
    (word, index) => !word.startsWith('-') && !/^-c$/i.test(positionals[index - 1] ?? ''),
  )
  const subcommand = positionals[at] ?? ''
  const projectId = READS_HISTORY.includes(subcommand) ? placeOf(process.cwd()).projectId : undefined
  const tips = projectId ? readableTips(projectId) : {}
  const gitDir = (projectId && gitDirAtProjectTip(projectId, tips)) || storePath()
  if (gitDir === storePath() && positionals.every((word) => ['log', 'show', '--oneline'].includes(word))) {
    throw new UserError('not-found', 'Nothing has been shown in this project. Add --all for the others.')
  }
  const env = usersGitEnv()
  const paths = positionals.includes('--') ? positionals.indexOf('--') : positionals.length
  const readsEveryRef =
    READS_MANY_REFS.includes(subcommand) &&
    !namesRevision(subcommand, positionals.slice(at + 1, paths), gitDir, env)
  const words = positionals.toSpliced(paths, 0, ...(readsEveryRef ? Object.keys(tips) : []))
  const { status, signal, error } = spawnSync(
    'git',
    [`--git-dir=${gitDir}`, '--bare', ...(subcommand === 'push' ? await pushDefault() : []), ...words],
    {
      env,
      stdio: 'inherit',
    },
  )
  if (error) throw codeOf(error) === 'ENOENT' ? gitMissing() : error
  return signal ? 128 + constants.signals[signal] : (status ?? 1)
}
