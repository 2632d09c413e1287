// From the base to the files on disk. Git works on a copy of the index, and writes no object.
import { copyFileSync, mkdtempSync, rmSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { ChangedFile, Workspace } from '../review.ts'
import { git, gitList, tooLarge } from './git.ts'
import { canRead, entryAt, isUnder, LARGEST_FILE } from './tree.ts'

export const MOST_FILES = 3000

const SUBMODULE_MODE = '160000'
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' }
const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '"': '"',
  '\\': '\\',
}

const DIFF = [
  ...[
    'diff.autoRefreshIndex=true',
    'diff.suppressBlankEmpty=false',
    `core.bigFileThreshold=${LARGEST_FILE}`,
  ].flatMap((setting) => ['-c', setting]),
  ...'diff -z --no-ext-diff --no-textconv --no-color --no-relative -O/dev/null'.split(' '),
  ...'--ignore-submodules=dirty --submodule=short --src-prefix=a/ --dst-prefix=b/'.split(' '),
]
const PATCHES = '--raw --patch -U3 --inter-hunk-context=0 --diff-algorithm=myers --find-renames -l1000'.split(
  ' ',
)

export interface Difference extends ChangedFile {
  oldPath: string
  isSubmodule: boolean
}

/** As git writes a name in a patch. */
function quoted(name: string): string {
  const escaped = name.replace(
    // oxlint-disable-next-line no-control-regex
    /[\x00-\x1f\x7f"\\]/g,
    (character) => `\\${ESCAPES[character] ?? character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  )
  return escaped === name ? name : `"${escaped}"`
}

function parse(output: string): Difference[] {
  const listEnd = output.indexOf('\0\0')
  const patches = new Map<string, string>()
  for (const patch of output.slice(listEnd + 2).split(/(?<=\n)(?=diff --git )/)) {
    const header = patch.slice(0, patch.indexOf('\n'))
    // A file that became a link has two.
    patches.set(header, (patches.get(header) ?? '') + patch)
  }
  const fields = (listEnd < 0 ? output : output.slice(0, listEnd)).split('\0').filter(Boolean)
  const differences: Difference[] = []
  while (fields.length > 0) {
    const [summary = '', oldPath = ''] = fields.splice(0, 2)
    const [oldMode, mode, , , score = ''] = summary.slice(1).split(' ')
    const status = STATUSES[score.charAt(0)] ?? 'modified'
    const path = status === 'renamed' ? (fields.shift() ?? '') : oldPath
    const patch = patches.get(`diff --git ${quoted(`a/${oldPath}`)} ${quoted(`b/${path}`)}`) ?? ''
    differences.push({ path, oldPath, status, patch, isSubmodule: [oldMode, mode].includes(SUBMODULE_MODE) })
  }
  return differences
}

function withIndexCopy<T>(folder: string, job: (env: NodeJS.ProcessEnv) => T): T {
  const index = resolve(folder, git(folder, ['rev-parse', '--git-path', 'index']).replace(/\n$/, ''))
  const scratch = mkdtempSync(join(tmpdir(), 'dailies-index-'))
  const copy = join(scratch, 'index')
  try {
    const entry = entryAt(index)
    if (entry) {
      copyFileSync(index, copy)
      // Git looks inside the files that are as new as the index. A newer index would hide their edits.
      utimesSync(copy, entry.atime, Math.floor(entry.mtimeMs / 1000))
    }
    return job({ GIT_INDEX_FILE: copy })
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

function refuseTooMany(count: number): void {
  if (count > MOST_FILES) throw tooLarge(`${count} files or more, where the limit is ${MOST_FILES}`)
}

/** A repository of its own, or a file that would make git fail or take long. */
function isOpaque(folder: string, path: string): boolean {
  const file = join(folder, path)
  return path.endsWith('/') || !canRead(file) || (entryAt(file)?.size ?? 0) > LARGEST_FILE
}

export function removedPaths({ folder, base }: Workspace): string[] {
  const args = [...DIFF, '--name-only', '--no-renames', '--diff-filter=D', base, '--']
  return withIndexCopy(folder, (env) => gitList(folder, args, { env }))
}

/** What git cannot compare comes with an empty patch. */
export function differencesIn(
  { folder, base, copied }: Workspace,
  pathspecs: readonly string[],
): Difference[] {
  return withIndexCopy(folder, (env) => {
    const others = ['ls-files', '-z', '--others', '--exclude-standard', '--', ...pathspecs]
    const untracked = gitList(folder, others, { env }).filter((path) => !isUnder(path, copied))
    refuseTooMany(untracked.length)
    // An entry with no size or time is always read from the disk, so any id will do.
    const entries = untracked.flatMap((path) => (isOpaque(folder, path) ? [] : `100644 ${base}\t${path}\0`))
    git(folder, ['update-index', '-z', '--add', '--index-info'], { env, input: entries.join('') })

    const range = [base, '--', ...pathspecs]
    const listed = gitList(folder, [...DIFF, '--name-only', '--no-renames', ...range], { env })
    // That lists a moved file twice.
    if (listed.length > MOST_FILES)
      refuseTooMany(
        gitList(folder, [...DIFF, '--name-only', '--find-renames=100%', ...range], { env }).length,
      )
    const opaque = new Set([
      ...untracked.filter((path) => isOpaque(folder, path)),
      ...listed.filter((path) => entryAt(join(folder, path))?.isFile() && isOpaque(folder, path)),
    ])
    const without = [...opaque].map((path) => `:(exclude,literal)${path}`)
    return [
      ...parse(git(folder, [...DIFF, ...PATCHES, ...range, ...without], { env })),
      ...[...opaque].map((name): Difference => {
        const path = name.replace(/\/$/, '')
        const status = untracked.includes(name) ? 'added' : 'modified'
        return { path, oldPath: path, status, patch: '', isSubmodule: path !== name }
      }),
    ]
  })
}
