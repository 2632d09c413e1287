// Notes on an edit need a thread. It hangs from a post that is in no feed, and names the edit's path and nothing of its content.
import { posix } from 'node:path'
import type { Edit } from '../../schemas/edit.ts'
import { timeOf } from '../../schemas/ids.ts'
import type { Post } from '../../schemas/records.ts'
import { postOfEdit } from '../../schemas/site-edits.ts'
import { oneLine } from '../config/plain-text.ts'
import { appendRecord, signature } from '../store/append.ts'
import { openFeed } from './queries.ts'
import type { Thread } from './thread.ts'

/** As it is before its first note, when it is not in the store. */
export async function emptyThreadOn(projectId: string, edit: Edit): Promise<Thread> {
  const { id, path, session, project, lane, issue } = edit
  const post: Post = {
    ...signature('post', timeOf(id)),
    id: postOfEdit(id),
    by: 'agent',
    session,
    clock: 0,
    project,
    lane,
    issue,
    title: `Edit of ${oneLine(posix.basename(path))}`,
    tags: [],
    items: [],
    questions: [],
    edit: { id, path },
    text: '',
  }
  const index = await openFeed(projectId)
  return { projectId, post, tree: '', responses: [], held: [], trees: new Map(), index }
}

export async function openThread({ projectId, post }: Thread): Promise<void> {
  await appendRecord(projectId, post, `notes: ${post.title}`)
}
