// A review as Markdown. Each text is redacted before it is escaped, since an escaped secret no longer looks like one.
import { extname } from 'node:path'
import { SEVERITIES, type Finding, type TestOutcome } from '../../../schemas/review.ts'
import { counted, spelledOut } from '../../config/plain-text.ts'
import { bullets, codeBlock, codeSpan, line, paragraphs } from '../../devlog/markdown/escape.ts'
import { prose } from '../../devlog/markdown/prose.ts'
import { redactorFor } from '../redaction.ts'
import type { Reading, Round, Scope } from '../review.ts'

const TEST_WORDS: Record<TestOutcome['status'], string> = {
  passed: 'Passed',
  failed: 'Failed',
  ignored: 'Failed, and the failure was ignored',
  none: 'No tests were run',
}
const FIX_WORDS = { fixed: 'Fixed', declined: 'Declined', failed: 'Failed' }

const words = (text: string): string => line(text, 500)
const name = (text: string): string => codeSpan(spelledOut(text))
const heading = (level: number, title: string): string => `${'#'.repeat(level)} ${title}`

function placeOf({ file, line: first, endLine }: Finding): string {
  return name(`${file}:${first}${endLine > first ? `-${endLine}` : ''}`)
}

function findingOf(finding: Finding, level: number): string {
  const { id, file, title, quote, body, suggestion, reviewers } = finding
  return paragraphs([
    heading(level, words(title)),
    [placeOf(finding), words(reviewers.join(', ')), name(id)].join(' · '),
    quote && codeBlock(quote, extname(file).slice(1)),
    prose(body),
    suggestion && paragraphs(['**Suggestion**', prose(suggestion)]),
  ])
}

function summaryOf({ findings, dropped, read, unread }: Reading): string {
  const found = findings.length > 0 ? counted(findings.length, 'finding') : 'No findings'
  return [
    `${found}.`,
    read.length > 0 && `${counted(read.length, 'file')} read.`,
    unread.length > 0 && `${counted(unread.length, 'file')} not read, or only in part.`,
    dropped > 0 && `${counted(dropped, 'proposed finding')} dropped, for quoting code that is not there.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function fixesOf({ reading, accepted, fixes = [] }: Round): string {
  if (!accepted && fixes.length === 0) return ''
  const items = (reading?.findings ?? []).map((finding) => {
    const fix = fixes.find((outcome) => outcome.finding === finding.id)
    const status = fix
      ? FIX_WORDS[fix.status]
      : accepted?.includes(finding.id)
        ? 'Not fixed yet'
        : 'Not chosen'
    return [
      `**${status}:** ${words(finding.title)} (${placeOf(finding)}).`,
      fix?.summary && words(fix.summary),
      fix?.files.length && `Changed: ${fix.files.map(name).join(', ')}.`,
    ]
      .filter(Boolean)
      .join(' ')
  })
  return bullets(items)
}

function testsOf({ status, command, output, attempts }: TestOutcome): string {
  const runs = attempts > 1 ? `, after ${attempts} runs` : ''
  return paragraphs([
    `${TEST_WORDS[status]}${runs}${command ? `: ${name(command)}` : '.'}`,
    output && codeBlock(output),
  ])
}

function roundOf(round: Round, level: number, isFirst: boolean): string {
  const { reading, plan, tests } = round
  const { intent, alternatives = [], findings = [] } = reading ?? {}
  const unread = (reading ?? round.change)?.unread ?? []
  const section = (title: string, body: string | false | undefined): string | undefined =>
    body ? paragraphs([heading(level, title), body]) : undefined
  const bySeverity = SEVERITIES.map((severity) => {
    const some = findings.filter((finding) => finding.severity === severity)
    return section(`Findings: ${severity}`, paragraphs(some.map((finding) => findingOf(finding, level + 1))))
  })
  return paragraphs([
    reading ? summaryOf(reading) : 'The change was not reviewed.',
    section('Intent', isFirst && intent && prose(intent)),
    ...bySeverity,
    section('Alternatives', bullets(alternatives.map((text) => prose(text).replace(/\n(?=.)/g, '\n  ')))),
    section('Plan', plan && prose(plan)),
    section('Fixes', fixesOf(round)),
    section('Tests', tests && testsOf(tests)),
    section('Not read', bullets(unread.map(({ path, reason }) => `${name(path)}: ${words(reason)}`))),
  ])
}

function redacted(scope: Scope, rounds: readonly Round[]): Scope & { rounds: Round[] } {
  const redact = redactorFor(scope)
  function hide(this: { file?: string }, key: string, value: unknown): unknown {
    if (typeof value !== 'string') return value
    return key === 'patch' ? '' : redact(value, key === 'quote' ? this.file : undefined)
  }
  return JSON.parse(JSON.stringify({ ...scope, rounds }, hide)) as Scope & { rounds: Round[] }
}

export function reportOf(scope: Scope, played: readonly Round[]): string {
  const { branch, baseName, base, head, rounds } = redacted(scope, played)
  const [from, to] = [base, head].map((commit) => name(commit.slice(0, 10)))
  const body =
    rounds.length > 1
      ? rounds.flatMap((round, position) => [
          heading(2, `Round ${position + 1}`),
          roundOf(round, 3, position === 0),
        ])
      : [roundOf(rounds[0] ?? {}, 2, true)]
  const title = heading(1, `Review of ${branch ? name(branch) : to}`)
  return `${paragraphs([title, `Against ${name(baseName)}: from ${from} to ${to}.`, ...body])}\n`
}
