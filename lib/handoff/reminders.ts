// Questions that Stop has yet to remind the agent of. hooks/run.sh looks at the same folder.
import { listFolder, removeFile, touch } from '../config/private-files.ts'
import { sessionPath } from './sessions.ts'

export interface Reminder {
  projectId: string
  post: string
}

function pathOf(session: string, { projectId, post }: Reminder): string {
  return sessionPath(session, 'asked', `${projectId}.${post}`)
}

export function addReminder(session: string, reminder: Reminder): void {
  touch(pathOf(session, reminder))
}

export function dropReminder(session: string, reminder: Reminder): boolean {
  return removeFile(pathOf(session, reminder))
}

/** Each is given out once. */
export function takeReminders(session: string): Reminder[] {
  return listFolder(sessionPath(session, 'asked'))
    .map((name) => name.split('.'))
    .map(([projectId = '', post = '']) => ({ projectId, post }))
    .filter((reminder) => dropReminder(session, reminder))
}

export function passReminders(from: string, to: string): void {
  for (const reminder of takeReminders(from)) addReminder(to, reminder)
}
