// What lets `hooks/run.sh` tell, without Node or git, that a main branch has moved since the session last looked.
import { statSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { nameFor } from '../../config/digest.ts'
import { tolerating } from '../../config/errors.ts'
import {
  listFolder,
  readBytes,
  readJson,
  readText,
  removeFile,
  replaceFile,
} from '../../config/private-files.ts'
import { sessionPath } from '../../handoff/sessions.ts'
import { findCheckout } from '../../project/checkout.ts'
import { refsNamed, USUAL_NAMES } from '../../project/main-branches.ts'

/** No file has this value, so the next Stop starts Node. */
export const DUE = 'due /dev/null\n'

/** A worktree that a session has worked in, and since when. */
export interface Visit {
  root: string
  mainRoot: string
  /** In seconds, as git counts. The length of HEAD's log then settles what fell in that very second. */
  at: number
  logBytes: number
}

function statOf(path: string): Stats | undefined {
  return tolerating(['ENOTDIR'], () => statSync(path, { throwIfNoEntry: false }))
}

function headLog(root: string): string {
  return join(findCheckout(root).gitDir ?? root, 'logs/HEAD')
}

function valueOf(path: string): string {
  return (statOf(path)?.isFile() && readText(path)?.trim().split('\n').at(-1)) || 'none'
}

/** A line for each file that could hold a main branch: its last line, then its path. */
export function mainRefsNow(root: string, name?: string): string {
  const { commonDir = root } = findCheckout(root)
  const byOrigin = /^ref: refs\/remotes\/origin\/(.+)/.exec(
    readText(join(commonDir, 'refs/remotes/origin/HEAD')) ?? '',
  )?.[1]
  // Sh reads these lines a byte at a time, so they are kept few.
  const known = name ?? byOrigin ?? USUAL_NAMES.find((one) => statOf(join(commonDir, 'refs/heads', one)))
  const files = [...(known ? [known] : USUAL_NAMES).flatMap(refsNamed), 'reftable/tables.list']
  const lines = files.map((file) => {
    const path = join(commonDir, file)
    const value = valueOf(path)
    return value.includes(' ') || path.includes('\n') ? '' : `${value} ${path}\n`
  })
  return lines.join('')
}

function watchPath(session: string, root: string): string {
  return sessionPath(session, 'main-refs', nameFor(root))
}

export function watched(session: string, root: string): string | undefined {
  return readText(watchPath(session, root))
}

export function watch(session: string, root: string, lines: string): void {
  if (watched(session, root) !== lines) replaceFile(watchPath(session, root), lines)
}

export function hasMoved(lines = ''): boolean {
  return [...lines.matchAll(/^(\S+) (.*)$/gm)].some(([, was, path = '']) => valueOf(path) !== was)
}

/** The same test as `main_moved` in `hooks/run.sh`. */
export function needsLook(session: string): boolean {
  const folder = sessionPath(session, 'main-refs')
  return listFolder(folder).some((name) => hasMoved(readText(join(folder, name))))
}

export function visit(session: string, root: string): void {
  if (watched(session, root) !== undefined) return
  const { commonDir, mainRoot } = findCheckout(root)
  if (!commonDir) return
  const entered: Visit = {
    root,
    mainRoot,
    at: Math.floor(Date.now() / 1000),
    logBytes: statOf(headLog(root))?.size ?? 0,
  }
  replaceFile(sessionPath(session, 'visits', nameFor(root)), JSON.stringify(entered))
  watch(session, root, mainRefsNow(root))
}

export function visitsOf(session: string): Visit[] {
  const folder = sessionPath(session, 'visits')
  return listFolder(folder).flatMap((name) => readJson<Visit>(join(folder, name)) ?? [])
}

/** To those folders, and to any other worktree of theirs. */
export function forgetVisits(session: string, roots: ReadonlySet<string>): void {
  for (const { root, mainRoot } of visitsOf(session)) {
    if (!roots.has(root) && !roots.has(mainRoot)) continue
    removeFile(sessionPath(session, 'visits', nameFor(root)))
    removeFile(watchPath(session, root))
  }
}

export function isDuring(
  { root, at, logBytes }: Visit,
  step: { root?: string; at: number },
  sha: string,
): boolean {
  if (step.root !== root || step.at < at) return false
  return step.at > at || readBytes(headLog(root))?.subarray(0, logBytes).includes(sha) === false
}
