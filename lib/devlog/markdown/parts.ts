// What a summary and an export word alike.
import { issueLabel } from '../../../schemas/place-names.ts'
import type { Decision } from '../../../schemas/decisions.ts'
import type { Sections } from '../../../schemas/records.ts'
import type { IssueWork } from '../../../schemas/summary.ts'
import { HEADINGS } from '../../feed/devlog.ts'
import { line, paragraphs, webLink } from './escape.ts'
import { prose } from './prose.ts'

const QUOTED_LENGTH = 2000

export function sectionsText(sections: Sections): string {
  return paragraphs(
    HEADINGS.flatMap(([name, heading]) => {
      const words = prose(sections[name] ?? '')
      return words ? [name !== 'summary' && `**${heading}**`, words] : []
    }),
  )
}

export function issueName({ issue, title, url }: Pick<IssueWork, 'issue' | 'title' | 'url'>): string {
  const key = line(issueLabel(issue))
  return [(url && webLink(key, url)) || key, title && line(title)].filter(Boolean).join(' ')
}

const quoted = (words: string): string => `“${line(words, QUOTED_LENGTH)}”`

export function decisionText(decision: Decision): string {
  if (decision.kind === 'note') {
    const { file, text, reply } = decision
    const note = `Resolved${file ? ` on ${line(file)}` : ''}: ${text ? quoted(text) : 'a mark without words'}`
    return reply ? `${note} → ${quoted(reply)}` : note
  }
  const { question, chosen, text, replaced } = decision
  const picks = chosen.map(({ key, label }) => `**${line(label ? `${key}: ${label}` : key)}**`)
  const answer = [...picks, ...(text ? [quoted(text)] : [])].join(', ')
  return `${line(question, QUOTED_LENGTH)} → ${answer}${replaced ? ', replaced by a later answer' : ''}`
}

export function commitText({ sha, subject }: { sha: string; subject: string }): string {
  return `\`${sha.slice(0, 7)}\` ${line(subject)}`
}
