// A session's inbox is a folder of empty files. The client watches it, and hooks/run.sh starts Node only when
// it holds something. It says where to look; the store says what is owed. The folder itself is never removed,
// since that would end the client's watch.
import { utimesSync } from 'node:fs'
import { unlessMissing } from '../config/errors.ts'
import { listFolder, makeFolder, removeFile, touch } from '../config/private-files.ts'
import { sessionPath } from './sessions.ts'

export interface Pointer {
  projectId: string
  post: string
  feedback: string
}

export interface InboxEntry extends Pointer {
  name: string
  /** The order of arrival, which no clock can upset. */
  position: number
}

const SHOW_REQUEST = 'show.'

export function inboxPath(session: string, ...names: string[]): string {
  return sessionPath(session, 'inbox', ...names)
}

export function makeInbox(session: string): string {
  makeFolder(inboxPath(session))
  return inboxPath(session)
}

export function readInbox(session: string): InboxEntry[] {
  return listFolder(inboxPath(session))
    .flatMap((name): InboxEntry[] => {
      const [position, projectId, post, feedback] = name.split('.')
      return projectId && post && feedback
        ? [{ name, position: Number(position), projectId, post, feedback }]
        : []
    })
    .toSorted((a, b) => a.position - b.position)
}

export function addToInbox(session: string, pointers: readonly Pointer[]): void {
  const entries = readInbox(session)
  const present = new Set(entries.map(({ feedback }) => feedback))
  let position = entries.at(-1)?.position ?? 0
  for (const { projectId, post, feedback } of pointers) {
    if (!present.has(feedback)) touch(inboxPath(session, [++position, projectId, post, feedback].join('.')))
  }
}

export function removeFromInbox(session: string, entries: readonly InboxEntry[]): void {
  for (const { name } of entries) removeFile(inboxPath(session, name))
}

export function moveInbox(from: string, to: string): void {
  const entries = readInbox(from)
  addToInbox(to, entries)
  removeFromInbox(from, entries)
}

/** A file that was written before the client's watch began fires nothing until it changes. */
export function ringAgain(session: string): void {
  const [first] = readInbox(session)
  if (first) unlessMissing(() => utimesSync(inboxPath(session, first.name), new Date(), new Date()))
}

/** A sandboxed command cannot start a watcher that a browser could reach, so it asks the next hook to. */
export function requestViewer(session: string, post: string, mayOpen: boolean): void {
  touch(inboxPath(session, `${SHOW_REQUEST}${post}${mayOpen ? '' : '.quietly'}`))
}

export function hasViewerRequest(session: string): boolean {
  return listFolder(inboxPath(session)).some((name) => name.startsWith(SHOW_REQUEST))
}

export function takeViewerRequests(session: string): { post: string; mayOpen: boolean }[] {
  return listFolder(inboxPath(session))
    .filter((name) => name.startsWith(SHOW_REQUEST) && removeFile(inboxPath(session, name)))
    .map((name) => name.split('.'))
    .map(([, post = '', quietly]) => ({ post, mayOpen: !quietly }))
}
