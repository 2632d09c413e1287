import { counted, oneLine } from '../config/plain-text.ts'
import type { Added, ImportedProject, Problem, Report } from './report.ts'

const NOUNS: Record<Added, string> = {
  posts: 'post',
  entries: 'devlog entry',
  comments: 'comment',
  answers: 'answer',
  verdicts: 'verdict',
  corrections: 'correction',
  retractions: 'retraction',
  issues: 'issue snapshot',
  receipts: 'delivery receipt',
}

const PROBLEMS: Record<Problem, string> = {
  brokenLines: 'Lines that could not be read, skipped',
  orphans: 'Events whose post, question or devlog entry is not in the logs, skipped',
  missingFiles: 'Files that are missing or unreadable, listed without their content',
  corruptFiles: 'Files that do not match their hash, listed without their content',
  unreadableFiles: 'Logs or session files that could not be read, skipped',
  tooLarge: 'Events over 8 MiB as a record, skipped',
  shortened: 'Events with a text that was cut to its limit',
  renamed: 'Ids that had to change',
  removedThere: 'Posts that were removed in agent-dailies, left out',
  removedThereButHere:
    'Posts that were removed in agent-dailies after an earlier import; "dailies remove POST" purges them here',
  removedHere: 'New events on posts that were removed here, left out',
}

function describeProject({ id, name, hasCheckout }: ImportedProject): string {
  const advice = hasCheckout ? '' : ` No checkout of it was found here. In one, run: dailies join ${id}`
  return `Project ${oneLine(name)} is ${id}.${advice}`
}

export function describeReport(report: Report): string {
  const { added, alreadyHere, queued, projects, unknownTypes, problems, transcripts } = report
  const counts = Object.entries(added).flatMap(([what, count]) =>
    count > 0 ? [counted(count, NOUNS[what as Added])] : [],
  )
  const unknown = Object.entries(unknownTypes).map(([type, count]) => `${type} (${count})`)
  return [
    counts.length > 0 ? `Imported ${counts.join(', ')}.` : 'Nothing new to import.',
    alreadyHere > 0 && `Imported before: ${counted(alreadyHere, 'event')}.`,
    queued > 0 &&
      `Feedback that no agent has had yet: ${queued}. It waits for the next session in its worktree.`,
    ...projects.map(describeProject),
    unknown.length > 0 && `Events of an unknown type, skipped: ${unknown.join(', ')}.`,
    ...Object.entries(problems).flatMap(([problem, { count, examples }]) => [
      `${PROBLEMS[problem as Problem]}: ${count}`,
      ...examples.map((example) => `  ${example}`),
      count > examples.length && '  …',
    ]),
    transcripts > 0 &&
      `Transcripts are not imported. The source has ${transcripts}, so keep it if you want them.`,
  ]
    .filter(Boolean)
    .join('\n')
}
