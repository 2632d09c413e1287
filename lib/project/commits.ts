// Reading a project's commits.
import { askGit } from './git.ts'

/** The fields of each commit that `git log` lists, one for each placeholder. */
export function logFields(
  root: string,
  placeholders: readonly string[],
  args: readonly string[],
): string[][] {
  const format = `--format=${placeholders.join('%x00')}`
  const fixed = ['-z', '--no-show-signature', '--no-color', '--encoding=UTF-8', '--ignore-missing', format]
  const fields = askGit(root, ['log', ...fixed, ...args, '--']).split('\0')
  const width = placeholders.length
  return Array.from({ length: Math.floor(fields.length / width) }, (_, row) =>
    fields.slice(row * width, (row + 1) * width),
  )
}

/** The commits that can be reached from `tip` without leaving `graph`. */
export function ancestorsIn(graph: ReadonlyMap<string, Commit>, tip: string | undefined): Set<Commit> {
  const reached = new Set<Commit>()
  const reach = (sha = ''): void => {
    const commit = graph.get(sha)
    if (commit) reached.add(commit)
  }
  reach(tip)
  for (const { parents } of reached) for (const parent of parents) reach(parent)
  return reached
}

export interface Commit {
  sha: string
  parents: string[]
  /** In lower case. */
  authorEmail: string
  authorName: string
  /** In seconds, as git keeps them. A rebase keeps the first and renews the second. */
  authoredAt: number
  committedAt: number
  subject: string
  body: string
}

/** Newest first. */
export function readCommits(root: string, args: readonly string[]): Commit[] {
  return logFields(root, ['%H', '%P', '%ae', '%an', '%at', '%ct', '%s', '%b'], args).map(
    ([sha = '', parents, email = '', authorName = '', authoredAt, committedAt, subject = '', body = '']) => ({
      sha,
      parents: parents ? parents.split(' ') : [],
      authorEmail: email.toLowerCase(),
      authorName,
      authoredAt: Number(authoredAt),
      committedAt: Number(committedAt),
      subject,
      body,
    }),
  )
}
