// An entry, laid out as git lays out a commit.
import { timeOf } from '../../schemas/ids.ts'
import { oneLine } from '../config/plain-text.ts'
import { localTime } from '../config/times.ts'
import { kindOf } from '../feed/history-rows.ts'
import { describePost } from '../handoff/wording.ts'
import { fateOf, paragraphsOf, placeOfNote, subjectOf } from './describe.ts'
import type { Entry } from './entry.ts'
import type { Line, Span } from './styled.ts'

/** They stand before the record's own words, which therefore cannot imitate or hide them. */
function marksOf(entry: Entry): Span[] {
  const fate = fateOf(entry)
  const marks: Span[] = []
  if (entry.untrusted) marks.push(' ', ['red', `[untrusted: ${oneLine(entry.record.author, 40)}]`])
  if (fate) marks.push(' ', ['dim', `[${fate}]`])
  return marks
}

/** Indented, so that no line of a record can pass for the start of another. */
export function wordLines(entry: Entry): Line[] {
  const text = paragraphsOf(entry).join('\n\n') || subjectOf(entry)
  return text.split(/\r?\n/).map((line) => [line && `    ${line}`])
}

export function summaryLine(entry: Entry, id: string, withProject: boolean): Line {
  const project: Span[] = withProject ? [' ', ['cyan', `(${oneLine(entry.thread.post.project, 40)})`]] : []
  return [['yellow', id], ...marksOf(entry), ...project, ` ${kindOf(entry.record)}: ${subjectOf(entry)}`]
}

export function headerLines(entry: Entry): Line[] {
  const { record, thread } = entry
  const { project, lane, issue, session, tags } = thread.post
  const isPost = record.kind === 'post'
  const where = [`${project}/${lane}`, issue].filter(Boolean).join(', ')
  const fields = {
    Author: `${record.author}@${record.machine}${record.by === 'human' ? '' : ` (${record.by})`}`,
    Date: localTime(timeOf(record.id)),
    Session: isPost && session,
    Tags: isPost && tags.join(', '),
    On: !isPost && describePost(thread.post),
    File: placeOfNote(entry),
  }
  return [
    [
      ['yellow', `${kindOf(record)} ${record.id}`],
      ...marksOf(entry),
      ' ',
      ['cyan', `(${oneLine(where, 200)})`],
    ],
    ...Object.entries(fields).flatMap(([name, value]): Line[] =>
      value ? [[`${name}:`.padEnd(9), oneLine(value, 400)]] : [],
    ),
  ]
}
