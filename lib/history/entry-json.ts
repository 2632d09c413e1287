// The shape that `log --json` prints.
import { kindOf } from '../feed/history-rows.ts'
import { fateOf, noteOf, picksOf, subjectOf } from './describe.ts'
import type { Entry } from './entry.ts'

function detailsOf(entry: Entry): object {
  const { record, thread } = entry
  if (record.kind === 'post') {
    const items = record.items.map(({ id, name, source, kind, size, sha256 }) => ({
      id,
      name,
      source,
      kind,
      size,
      sha256,
    }))
    return {
      title: record.title,
      tags: record.tags,
      items,
      questions: record.questions,
      devlog: record.devlog,
    }
  }
  if (record.kind === 'answer') {
    const keys = picksOf(thread.post, record).picks.map(({ key }) => key)
    return { question: record.question, choices: record.choices, keys }
  }
  if (record.kind === 'comment') return { item: record.item, anchor: record.anchor }
  return record.kind === 'amendment'
    ? { note: record.note, action: record.action }
    : { note: noteOf(entry)?.id }
}

export function entryJson(entry: Entry): object {
  const { record, thread, untrusted } = entry
  const { id, time, author, by, machine, text } = record
  const { project, lane, issue, session } = thread.post
  return {
    id,
    kind: kindOf(record),
    time,
    author,
    by,
    machine,
    untrusted,
    post: thread.post.id,
    projectId: thread.projectId,
    project,
    lane,
    issue,
    session,
    subject: subjectOf(entry),
    text,
    fate: fateOf(entry),
    ...detailsOf(entry),
  }
}
