// Which lines run without a permission prompt. An approval covers the whole line, so any doubt means no.
import { homedir, tmpdir } from 'node:os'
import { isAbsolute } from 'node:path'
import type { Arguments } from '../lib/cli/arguments.ts'
import { isCommand, parseCommand, splitCommand, type CommandName } from '../lib/cli/commands.ts'
import { draftToAsk, draftToShow } from '../lib/cli/drafts.ts'
import { codeOf } from '../lib/config/errors.ts'
import { dataHome } from '../lib/config/paths.ts'
import { isFolder } from '../lib/config/private-files.ts'
import { fileListsOf, type PostDraft } from '../lib/feed/draft.ts'
import { gather } from '../lib/feed/gather.ts'
import { findCheckout } from '../lib/project/checkout.ts'
import { literalWords } from '../lib/shell/literal-line.ts'
import { isShowable } from '../lib/shell/showable.ts'

const HARMLESS: readonly CommandName[] = [
  'show',
  'ask',
  'wait',
  'watch',
  'reply',
  'context',
  'feedback',
  'list',
  'log',
  'changes',
  'status',
  'guide',
  'devlog add',
  'devlog edit',
  'devlog retract',
  'devlog list',
  'devlog show',
  'devlog summary',
]

const STORING_FILES: readonly CommandName[] = ['show', 'ask', 'devlog add', 'devlog edit']

export interface Surroundings {
  cwd: string
  /** Where the user started the session. */
  projectDir: string
  restrictsRead(path: string): boolean
}

/** The worktree that the session began in, and the one it is in now if that is of the same repository. */
function projectRoots({ cwd, projectDir }: Surroundings): string[] {
  const [started, now] = [findCheckout(projectDir), findCheckout(cwd)]
  return now.mainRoot === started.mainRoot ? [started.root, now.root] : [started.root]
}

async function draftOf(args: Arguments): Promise<PostDraft> {
  if (args.command === 'show') return draftToShow(args)
  if (args.command === 'ask') return (await draftToAsk(args)).draft
  const { isPath, typedSides } = await import('../lib/cli/devlog-input.ts')
  const { before, after, others } = typedSides(args, args.command === 'devlog edit' ? 1 : 0)
  return { tags: [], questions: [], files: [...before, ...after, ...others].filter(isPath) }
}

async function readsOnlyShowableFiles(args: Arguments, around: Surroundings): Promise<boolean> {
  const tempDirs = process.platform === 'darwin' ? [tmpdir(), '/tmp'] : [tmpdir()]
  const places = { projectRoots: projectRoots(around), tempDirs, home: homedir(), dataHome: dataHome() }
  const allowed = (file: string): boolean => {
    const path = isAbsolute(file) ? file : `${around.cwd}/${file}`
    return isShowable(path, places) && !around.restrictsRead(path)
  }
  const sheet = args.get('file')
  if (sheet !== undefined && !allowed(sheet)) return false
  // Paths are relative to the agent's folder.
  process.chdir(around.cwd)
  const draft = await draftOf(args)
  // The named files come first, so that nothing is read on behalf of a line that will be refused anyway.
  if (
    !fileListsOf(draft)
      .flat()
      .every((path) => isFolder(path) || allowed(path))
  )
    return false
  const { sources } = await gather(draft, findCheckout(around.cwd).root)
  return sources.every(({ path, sideFiles }) => allowed(path) && sideFiles.every(allowed))
}

/** The other forms print files, or change the person's queue. */
function onlyListsChanges(args: Arguments): boolean {
  return (
    args.positionals.length === 0 &&
    !['patch', 'clear', 'mark-seen', 'mark-unseen'].some((flag) => args.has(flag))
  )
}

export async function mayRunUnasked(line: string, around: Surroundings): Promise<boolean> {
  const [program, ...rest] = literalWords(line) ?? []
  const [name, words] = splitCommand(rest)
  if (program !== 'dailies' || !isCommand(name) || !HARMLESS.includes(name)) return false
  try {
    const args = parseCommand(name, words)
    // That would take another session's feedback.
    if (name === 'watch' && args.has('session')) return false
    // That prints stored files, which the user's rules for reading may cover.
    if (name === 'log' && args.has('patch')) return false
    if (name === 'changes' && !onlyListsChanges(args)) return false
    return args.has('help') || !STORING_FILES.includes(name) || (await readsOnlyShowableFiles(args, around))
  } catch (error) {
    // A line that is wrong, or a path that cannot be read: the client asks as usual.
    if (codeOf(error)) return false
    throw error
  }
}
