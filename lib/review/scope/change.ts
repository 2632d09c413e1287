// The change as reviewers get it, and what is held back from them.
import { basename, join } from 'node:path'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import type { ReviewOptions } from '../options.ts'
import type { Change, Workspace } from '../review.ts'
import { differencesIn, type Difference } from './diff.ts'
import { gitAnswer, git, gitList } from './git.ts'
import { pathspecsOf } from './paths.ts'
import { entryAt, LARGEST_FILE, readSource } from './tree.ts'

const MOST_COMMITS = 200

const LOCK_FILE =
  /\.lock(?:b|file)?$|^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go(?:\.work)?\.sum|Package\.resolved|packages\.lock\.json|\.terraform\.lock\.hcl)$/
const GENERATED_PATH =
  /\.min\.(?:[cm]?js|css)$|\.(?:[cm]?js|css)\.map$|\.pb\.(?:go|cc|h)$|_pb2(?:_grpc)?\.pyi?$|(?:^|\/)node_modules\//
const GENERATED_MARK = /^\W{1,8}(?:@generated\b|(?:code |auto-?)?generated\b.*\bdo not (?:edit|modify))/im
const HEADER_LENGTH = 500

function markedGenerated(folder: string, paths: readonly string[]): Set<string> {
  const input = paths.map((path) => `${path}\0`).join('')
  const fields = git(folder, ['check-attr', '-z', '--stdin', 'linguist-generated'], { input }).split('\0')
  return new Set(paths.filter((_, row) => ['set', 'true'].includes(fields[row * 3 + 2] ?? '')))
}

function reasonToSkip(
  { folder, base }: Workspace,
  difference: Difference,
  isMarked: boolean,
): string | undefined {
  const { path, oldPath, patch, status } = difference
  if (isSecretFile(path) || isSecretFile(oldPath)) return 'secret file'
  if (difference.isSubmodule) return 'submodule'
  if (path.includes('\uFFFD')) return 'name is not UTF-8'
  if (LOCK_FILE.test(basename(path))) return 'lock file'
  if (isMarked || GENERATED_PATH.test(path)) return 'generated'

  const isBinary = /\nBinary files [^\n]* differ\n/.test(patch) || patch.includes('\0')
  const size =
    isBinary && status === 'deleted'
      ? Number(gitAnswer(folder, ['cat-file', '-s', `${base}:${path}`]))
      : (entryAt(join(folder, path))?.size ?? 0)
  // A patch holds both sides, and a sign before each line.
  if (Math.max(size, patch.length / 4) > LARGEST_FILE) return `larger than ${LARGEST_FILE / 2 ** 20} MiB`
  if (isBinary) return 'binary'
  if (!patch) return 'unreadable'
  return GENERATED_MARK.test(readSource(folder, path)?.slice(0, HEADER_LENGTH) ?? '')
    ? 'generated'
    : undefined
}

function messagesOf({ folder, base }: Workspace, pathspecs: readonly string[]): string[] {
  const format = ['-z', '--format=%B', '--no-show-signature', '--no-color', '--encoding=UTF-8']
  const which = [
    '--reverse',
    '--no-merges',
    `--max-count=${MOST_COMMITS}`,
    `${base}..HEAD`,
    '--',
    ...pathspecs,
  ]
  return gitList(folder, ['-c', 'log.follow=false', 'log', ...format, ...which]).map((message) =>
    message.trim(),
  )
}

export function readChange(
  workspace: Workspace,
  options: Pick<ReviewOptions, 'target' | 'ignorePaths'>,
): Change {
  const pathspecs = pathspecsOf(workspace, options)
  const differences = differencesIn(workspace, pathspecs)
  const marked = markedGenerated(
    workspace.folder,
    differences.map(({ path }) => path),
  )
  const change: Change = { files: [], commits: messagesOf(workspace, pathspecs), unread: [] }
  for (const difference of differences) {
    const { path, status, patch } = difference
    const reason = reasonToSkip(workspace, difference, marked.has(path))
    if (reason) change.unread.push({ path, reason })
    else change.files.push({ path, status, patch })
  }
  return change
}
