// Git commands that write to the project's repository, with the user's settings, hooks and terminal.
import { execFile } from 'node:child_process'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import { environmentIn } from '../../config/user-environment.ts'
import type { Review } from '../review.ts'
import { redactorFor } from '../redaction.ts'

const OUTPUT_BYTES = 256 * 2 ** 20
const COMPLAINT_LINES = 8

export interface GitCall {
  input?: string
  /** In place of the user's own. */
  index?: string
  /** What to do if it fails. */
  advice?: string
}

export function git(
  review: Review,
  args: readonly string[],
  { input = '', index, advice }: GitCall = {},
): Promise<string> {
  const { workspace, signal, options } = review
  const env = { ...environmentIn(workspace.folder), ...(index && { GIT_INDEX_FILE: index }) }
  const settings = { cwd: workspace.folder, env, signal, timeout: options.timeoutMs, maxBuffer: OUTPUT_BYTES }
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, settings, (error, stdout, stderr) => {
      if (!error) return resolve(stdout)
      if (signal.aborted) return reject(signal.reason as Error)
      const lines = redactorFor(workspace)(stdout + stderr)
        .split('\n')
        .filter((line) => line.trim() && !line.startsWith('hint:'))
      const said = error.killed ? 'it took too long' : oneLine(lines.slice(-COMPLAINT_LINES).join(' '), 600)
      reject(
        new UserError(
          `git-${args[0]}-failed`,
          `git ${args[0]} failed${said && ` (${said})`}. ${advice ?? 'Put that right, then resume.'}`,
        ),
      )
    })
    child.stdin?.on('error', () => {}).end(input)
  })
}

/** Null stands for no file. */
export type Texts = Map<string, string | null>

/** Puts texts into an index, as `git add` would if the files held them. */
export async function stage(review: Review, texts: Texts, index?: string): Promise<void> {
  const rows: string[] = []
  for (const [path, text] of texts) {
    const listed = await git(review, ['ls-files', '--stage', '--', `:(literal)${path}`], { index })
    const sha = (
      await git(review, ['hash-object', '-w', '--stdin', `--path=${path}`], { input: text ?? '' })
    ).trim()
    rows.push(`${text === null ? '0' : listed.slice(0, 6) || '100644'} ${sha}\t${path}\0`)
  }
  await git(review, ['update-index', '-z', '--index-info'], { input: rows.join(''), index })
}

/** Fills `index` with HEAD and these texts over it, and gives its tree. */
export async function treeWith(review: Review, texts: Texts, index: string): Promise<string> {
  await git(review, ['read-tree', 'HEAD'], { index })
  await stage(review, texts, index)
  return (await git(review, ['write-tree'], { index })).trim()
}
