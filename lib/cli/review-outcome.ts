// What `review` prints when it has ended.
import { counted, oneLine } from '../config/plain-text.ts'
import { placeName } from '../review/github/comments.ts'
import type { Reviewed } from '../review/pipeline.ts'
import type { Round } from '../review/review.ts'
import { quote } from '../shell/quote.ts'

const MOST_NAMED = 10

function findingLines({ reading, accepted, fixes = [] }: Round): string[] {
  return (reading?.findings ?? []).map((finding) => {
    const fix = fixes.find((outcome) => outcome.finding === finding.id)
    const status = fix?.status ?? (accepted ? 'left' : finding.severity)
    const why = fix && fix.status !== 'fixed' ? ` (${oneLine(fix.summary, 200)})` : ''
    return `  ${status.padEnd(8)} ${oneLine(placeName(finding), 200)}  ${oneLine(finding.title)}${why}`
  })
}

function roundLines(round: Round, prefix: string): (string | false | undefined)[] {
  if (round.tests && !round.reading) return []
  const { findings = [], dropped = 0, unread = [] } = round.reading ?? {}
  const invented = dropped > 0 ? ` Dropped ${dropped} whose quoted code is not there.` : ''
  const names = unread.slice(0, MOST_NAMED).map(({ path, reason }) => oneLine(`${path} (${reason})`, 200))
  return [
    `${prefix}${findings.length > 0 ? counted(findings.length, 'finding') : 'No findings'}.${invented}`,
    ...findingLines(round),
    unread.length > 0 &&
      `Not read: ${names.join(', ')}${unread.length > names.length ? `, and ${unread.length - names.length} more` : ''}.`,
  ]
}

function testLine({ rounds }: Reviewed, run: string): string | undefined {
  const tests = rounds.findLast((round) => round.tests)?.tests
  const command = oneLine(tests?.command ?? '', 200)
  const why = (tests?.output ?? '')
    .split('\n')
    .slice(0, MOST_NAMED)
    .map((line) => `  ${oneLine(line, 200)}`)
    .join('\n')
  const lines = {
    passed: `The tests pass: ${command}`,
    ignored: `The tests fail, and you chose to go on: ${command}`,
    failed: `The tests fail: ${command}\n${why}\nThe fixes are kept, and not committed. To try again: dailies review --resume ${run} --start-at test`,
    none: 'No tests ran, so the fixes are untested. --test-command says how to run them.',
  }
  return tests && lines[tests.status]
}

export function describeOutcome(reviewed: Reviewed, run: string): string {
  const { rounds, delivered, comments, replies } = reviewed
  const lines = [
    ...rounds.flatMap((round, position) =>
      roundLines(round, rounds.length > 1 ? `Round ${position + 1}: ` : ''),
    ),
    reviewed.reachedLimit &&
      'That was the last round that --max-iterations allows, so its fixes were not reviewed.',
    testLine(reviewed, run),
    delivered?.commit &&
      `${delivered.pushed ? 'Pushed' : 'Committed'} the fixes as ${delivered.commit.slice(0, 8)}.`,
    delivered?.patch && `The fixes are in a patch. On that branch, run: git apply ${quote(delivered.patch)}`,
    comments &&
      (comments.url
        ? `Posted ${counted(comments.inline + comments.inBody, 'finding')}: ${oneLine(comments.url, 300)}`
        : 'Nothing new to post.'),
    replies && `Replied to ${counted(replies.replies, 'comment')}.`,
    replies?.unpushed &&
      `Nothing was said of ${replies.unpushed} whose fix is not pushed. To push and reply: dailies review --resume ${run} --start-at deliver --push`,
  ]
  return lines.filter(Boolean).join('\n')
}
