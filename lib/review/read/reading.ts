// From a change to its findings.
import { counted, oneLine } from '../../config/plain-text.ts'
import type { Change, ChangedFile, Reading, Review } from '../review.ts'
import { prescan, type Prescan } from '../scope/prescan.ts'
import { backgroundOf, type Background } from './background.ts'
import { checklistFor } from './checklists.ts'
import { findAlternatives, readIntent } from './intent.ts'
import { mergeFindings, withoutPlainDuplicates } from './merge.ts'
import { divide, type Pass } from './passes.ts'
import { readPass, type PassResult } from './reviewer.ts'
import { checkSkill, type Skill } from './skills.ts'
import { stackOf } from './stacks.ts'

const PASS_CHARACTERS = 100_000
const MOST_PASSES = 16
/** Each is a client of a few hundred megabytes. */
const REVIEWERS_AT_ONCE = 6

interface Assignment {
  pass: Pass
  guidance: string
}

function guidanceFor(files: readonly ChangedFile[], skill?: Skill): string {
  if (!skill) return checklistFor(files.map(stackOf))
  if ('stack' in skill) return checklistFor([skill.stack])
  return `The user chose the skill below. Take from it what to look for. Pass over its steps that need other tools, other skills or another form of answer.\n<skill>\n${skill.text}\n</skill>`
}

function assign(
  { options }: Review,
  { files, unread }: Change,
): Pick<Reading, 'read' | 'unread'> & { assignments: Assignment[] } {
  const skill = options.skill === undefined ? undefined : checkSkill(options.skill)
  const isMixed = new Set(files.map(stackOf)).size > 1
  const reviewerOf = (file: ChangedFile): string => {
    if (skill) return 'stack' in skill ? skill.stack : skill.name
    return options.shallow && isMixed ? 'general' : stackOf(file)
  }
  const limits = { characters: PASS_CHARACTERS, passes: options.shallow ? 1 : MOST_PASSES }
  const division = divide(files, reviewerOf, limits)
  const assignments = division.passes.map((pass) => {
    const own = files.filter(({ path }) => pass.paths.includes(path))
    return { pass, guidance: guidanceFor(own, skill) }
  })
  return { assignments, read: division.read, unread: [...unread, ...division.unread] }
}

/** As `Promise.all`, but it fails only when all have ended, so that what the others were paid for is saved. */
async function allEnded<T extends readonly unknown[] | []>(
  jobs: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(jobs)
  return Promise.all(jobs)
}

function describeScan({ files, conventions }: Prescan): string {
  const related = new Set(files.flatMap(({ imports, importedBy }) => [...imports, ...importedBy]))
  return `${counted(related.size, 'related file')}, ${counted(conventions.length, 'file')} of conventions`
}

function describeResult({ findings, dropped }: PassResult): string {
  return counted(findings.length, 'finding') + (dropped > 0 ? `, ${dropped} dropped` : '')
}

/** A failure ends its own lane only. So one that would meet every pass, such as a logout, is not repeated for each. */
async function runReviewers(
  review: Review,
  assignments: readonly Assignment[],
  background?: Background,
): Promise<PassResult> {
  const results: PassResult[] = []
  const waiting = assignments.entries()
  const lane = async (): Promise<void> => {
    for (const [position, { pass, guidance }] of waiting)
      results[position] = await review.stage(
        `review ${pass.name}`,
        (step) => readPass(review, step, pass, { guidance, background }),
        describeResult,
      )
  }
  await allEnded(Array.from({ length: REVIEWERS_AT_ONCE }, lane))
  return {
    findings: results.flatMap(({ findings }) => findings),
    proposed: results.reduce((sum, { proposed }) => sum + proposed, 0),
    dropped: results.reduce((sum, { dropped }) => sum + dropped, 0),
  }
}

export async function readWithReviewers(review: Review, change: Change): Promise<Reading> {
  const { assignments, read, unread } = assign(review, change)
  const reviewWith = (background?: Background): Promise<PassResult> =>
    review.stage('review', () => runReviewers(review, assignments, background), describeResult)

  if (review.options.shallow) {
    const result = await reviewWith()
    return { ...result, findings: withoutPlainDuplicates(result.findings), read, unread }
  }

  const scan = await review.stage('scan', () => prescan(review.workspace, change), describeScan)
  const intent = await review.stage('intent', (step) => readIntent(step, change), oneLine)
  const background = backgroundOf(change, scan, intent)
  const [alternatives, result] = await allEnded([
    // Fixes do not change the approach, so it is weighed once.
    review.round > 1
      ? undefined
      : review.stage(
          'alternatives',
          (step) => findAlternatives(step, change, background),
          ({ length }) => counted(length, 'alternative'),
        ),
    reviewWith(background),
  ])
  const findings = await review.stage(
    'merge',
    (step) => mergeFindings(step, result.findings),
    ({ length }) => counted(length, 'finding'),
  )
  return { ...result, intent, alternatives, findings, read, unread }
}
