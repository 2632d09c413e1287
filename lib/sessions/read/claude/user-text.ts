// Much of what a transcript puts in the user's mouth was written by the client.
import type { Notice, Prompt } from '../../model/events.ts'
import { asFields, asText, insideTag, type Fields } from '../fields.ts'

const CAUSES: [RegExp, Notice['cause']][] = [
  [/^\s*<task-notification>/, 'wake'],
  [/^\s*<(?:command-(?:name|message)|bash-input)>/, 'command'],
  [/^\[Request interrupted by user/, 'interruption'],
  [/^\s*<(?:local-command-\w+|bash-std(?:out|err)|system-reminder|ide_\w+|[\w-]+-hook)>/, 'client'],
  [/^(?:Caveat: The messages below|Stop hook feedback:)/, 'client'],
]

function causeOf(text: string, record: Fields): Notice['cause'] | undefined {
  if (record.isCompactSummary) return 'summary'
  const origin = asText(asFields(record.origin).kind) ?? 'human'
  if (origin === 'task-notification' || record.commandMode === 'task-notification') return 'wake'
  const cause = CAUSES.find(([pattern]) => pattern.test(text))?.[1]
  return cause ?? (record.isMeta || origin !== 'human' ? 'client' : undefined)
}

function asTyped(wrapped: string): string {
  const shellLine = insideTag(wrapped, 'bash-input')
  if (shellLine !== undefined) return `!${shellLine}`
  const name = insideTag(wrapped, 'command-name') ?? insideTag(wrapped, 'command-message') ?? ''
  return `${name} ${insideTag(wrapped, 'command-args') ?? ''}`.trim()
}

export function promptOrNotice(text: string, record: Fields): Prompt | Notice {
  const cause = causeOf(text, record)
  if (!cause) return { kind: 'prompt', text }
  return { kind: 'notice', cause, text: cause === 'command' ? asTyped(text) : text }
}
