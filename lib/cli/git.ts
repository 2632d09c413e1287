import { spawnSync } from 'node:child_process'
import { codeOf, UserError } from '../config/errors.ts'
import { cachePath, storePath } from '../config/paths.ts'
import { makeFolder, replaceFile } from '../config/private-files.ts'
import { placeOf } from '../project/place.ts'
import { refName, tipsOf } from '../store/refs.ts'
import { ensureStore, gitMissing, writerId } from '../store/repository.ts'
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

/** The user's settings stay, for their pager and credentials. Variables that name another repository go. */
const LOCATING =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|(?:ALTERNATE_)?OBJECT_DIRECTOR|GRAFT|SHALLOW|QUARANTINE)/

/** The store's own HEAD names no commit, since fsck wants a branch there. This lends it the project's tip. */
function gitDirAtProjectTip(): string | undefined {
  const { projectId } = placeOf(process.cwd())
  const tips = tipsOf(projectId)
  const tip = tips[refName(projectId, writerId())] ?? Object.values(tips)[0]
  if (!tip) return undefined
  const folder = cachePath('heads', projectId)
  makeFolder(folder)
  replaceFile(`${folder}/commondir`, `${storePath()}\n`)
  replaceFile(`${folder}/HEAD`, `${tip}\n`)
  return folder
}

export function run({ positionals }: Arguments): number {
  ensureStore()
  const subcommand =
    positionals.find((word, index) => !word.startsWith('-') && !/^-c$/i.test(positionals[index - 1] ?? '')) ??
    ''
  const gitDir = (READS_HISTORY.includes(subcommand) && gitDirAtProjectTip()) || storePath()
  if (gitDir === storePath() && positionals.every((word) => ['log', 'show', '--oneline'].includes(word))) {
    throw new UserError('not-found', 'Nothing has been shown in this project. Add --all for the others.')
  }
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name)))
  const { status, error } = spawnSync('git', [`--git-dir=${gitDir}`, '--bare', ...positionals], {
    env,
    stdio: 'inherit',
  })
  if (error) throw codeOf(error) === 'ENOENT' ? gitMissing() : error
  return status ?? 1
}
