// Which findings to fix: the person's choice, from a sheet in the feed.
import { LIMITS } from '../../../schemas/limits.ts'
import type { Excerpt } from '../../../schemas/records.ts'
import type { Finding } from '../../../schemas/review.ts'
import { counted, oneLine, plainText } from '../../config/plain-text.ts'
import type { OptionDraft } from '../../feed/draft.ts'
import { WITHHELD } from '../../sessions/redact/marker.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import type { Reading, Review } from '../review.ts'
import { askPerson, type Enquiry } from './ask-person.ts'
import { lastingStage } from './lasting-stage.ts'
import { redactorFor, type Redact } from '../redaction.ts'
import { readSource } from './tree.ts'

const LINES_AROUND = 3
const MOST_LINES = 30
const LINE_LENGTH = 300
const WORDS_LENGTH = 4000
/** Well within the half of a record that a post's text may take. */
const OPTIONS_BYTES = LIMITS.recordBytes / 4

export interface Decision {
  /** The ids of the findings to fix. */
  accepted: string[]
  /** The person's own, for the fixers. */
  words?: string
}

function excerptOf(folder: string, finding: Finding, redact: Redact): Excerpt {
  const { severity, file, line, endLine, quote } = finding
  const place = { severity, file, line, endLine }
  if (isSecretFile(file)) return { ...place, firstLine: line, code: WITHHELD }
  const source = readSource(folder, file)?.text
  const isInPlace =
    line > 0 && source?.split(/\r?\n/)[line - 1]?.includes(quote.split(/\r?\n/)[0]?.trim() ?? '')
  const firstLine = isInPlace ? Math.max(1, line - LINES_AROUND) : line
  // Redacted whole, since a few lines from the middle of a key look like nothing.
  const all = redact(isInPlace ? (source ?? '') : quote, file)
    .trimEnd()
    .split(/\r?\n/)
  const lines = isInPlace ? all.slice(firstLine - 1, endLine + LINES_AROUND) : all
  const shown = lines.slice(0, MOST_LINES).map((text) => plainText(text.slice(0, LINE_LENGTH)))
  return { ...place, firstLine, code: shown.join('\n') }
}

function sheetOf(review: Review, findings: readonly Finding[], reading?: Reading): Enquiry {
  const { workspace, place, round } = review
  const redact = redactorFor(workspace)
  const words = (text: string): string => plainText(redact(text).slice(0, WORDS_LENGTH))
  const options: OptionDraft[] = []
  let room = OPTIONS_BYTES
  for (const finding of findings.slice(0, LIMITS.optionsPerQuestion - 1)) {
    const { title, body, suggestion } = finding
    const option = {
      label: oneLine(redact(title), 300) || finding.file,
      body: words(body) + (suggestion ? `\n\n**Suggested fix**\n${words(suggestion)}` : ''),
      excerpt: excerptOf(workspace.folder, finding, redact),
      files: [],
    }
    room -= Buffer.byteLength(JSON.stringify(option))
    if (room < 0) break
    options.push(option)
  }
  const caveats = [
    options.length < findings.length &&
      `Only the first ${options.length} fit here. \`--review\` reports them all, and \`--yes\` fixes them all.`,
    reading?.dropped && `Dropped for quoting code that is not there: ${counted(reading.dropped, 'finding')}.`,
    reading?.unread.length && `Not read: ${oneLine(reading.unread.map(({ path }) => path).join(', '), 400)}.`,
  ]
  return {
    title: `Review of ${oneLine(workspace.branch ?? place.project, 200)}${round > 1 ? `, round ${round}` : ''}: ${counted(findings.length, 'finding')}`,
    note: [words(reading?.intent ?? ''), ...caveats].filter(Boolean).join('\n\n'),
    question: {
      text: 'Which should be fixed?',
      multi: true,
      files: [],
      options: [...options, { label: 'Fix none of them', alone: true, files: [] }],
    },
  }
}

export function decide(review: Review, findings: readonly Finding[], reading?: Reading): Promise<Decision> {
  return lastingStage(
    review,
    'decide',
    async (_, notes): Promise<Decision> => {
      if (review.options.yes || findings.length === 0) return { accepted: findings.map(({ id }) => id) }
      const sheet = sheetOf(review, findings, reading)
      const { choices, words } = await askPerson(review, notes, sheet)
      if (choices.length === 0)
        review.say(
          `Words alone choose no finding. To tick some: dailies review --resume ${review.id} --start-at decide`,
        )
      const ticked = choices.filter((position) => !sheet.question.options[position]?.alone)
      return {
        accepted: ticked.flatMap((position) => findings[position]?.id ?? []),
        words: words || undefined,
      }
    },
    ({ accepted }) => `${accepted.length} of ${findings.length} to fix`,
  )
}
