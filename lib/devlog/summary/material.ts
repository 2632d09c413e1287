// Threads and kept sessions, as a summary holds them.
import type { Devlog, Item } from '../../../schemas/records.ts'
import type { SummaryEntry, SummaryFile, SummaryPost, SummaryTranscript } from '../../../schemas/summary.ts'
import { correctionsIn } from '../../feed/devlog.ts'
import { filesBySide } from '../../feed/entry-words.ts'
import { headline, isPruned, type Thread } from '../../feed/thread.ts'
import { revisionOf } from '../../feed/view.ts'
import type { StoredSession } from '../../sessions/kept/sessions.ts'

export function fileOf(thread: Thread, item: Item): SummaryFile {
  const { id, name, kind } = item
  return { id, name, kind, command: isPruned(thread, item) ? undefined : `dailies get ${id}` }
}

export function postOf(thread: Thread): SummaryPost {
  const { id, time, author, lane, text, items } = thread.post
  const files = items.map((item) => fileOf(thread, item))
  return { id, at: time, author, lane, title: headline(thread.post), note: text || undefined, files }
}

export function entryOf(thread: Thread, devlog: Devlog): SummaryEntry {
  const post = postOf(thread)
  const { before, after, other } = filesBySide(post.files, devlog)
  const corrections = correctionsIn(thread.post, thread.responses).map(revisionOf)
  return {
    ...post,
    sections: devlog.sections,
    before,
    after,
    files: other,
    commits: devlog.commits,
    corrections,
  }
}

export function transcriptOf({ root, issue, updated, firstPrompt, label }: StoredSession): SummaryTranscript {
  const { session, client, project, time: started } = root
  // The client's id may be any text. The root's own names it too, and is always one plain word.
  const command = `dailies sessions export ${/^\w[\w-]*$/.test(session) ? session : root.id}`
  return { session, client, project, issue, started, updated, firstPrompt, outcome: label?.outcome, command }
}
