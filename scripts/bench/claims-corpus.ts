// Scores the claim checks on a folder of labelled sessions: tsx scripts/bench/claims-corpus.ts FOLDER
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { claimsIn } from '../../lib/claims/judge/judge.ts'
import { readSession } from '../../lib/sessions/read/read-session.ts'
import type { SessionSource } from '../../lib/sessions/model/source.ts'
import type { Claim, ClaimKind, RunEvidence, Verdict } from '../../schemas/claims.ts'

type Label = Verdict | 'not-a-claim'

interface Case {
  id: string
  blob: string
  line: number
  quote: string
  kind: ClaimKind
  verdict: Label
}

export interface Scored extends Case {
  found: Label
  /** The verdict once the run that verified it is made to fail. */
  flipped?: Label
}

function sourceOf(lines: readonly string[]): SessionSource {
  async function* batches(): AsyncGenerator<readonly string[]> {
    yield lines
  }
  return { transcripts: [{ name: 'session', lines: batches }], subagents: [] }
}

async function claimFor(
  { line, quote, kind, verdict }: Case,
  lines: readonly string[],
): Promise<Claim | undefined> {
  const overlaps = (claim: Claim): boolean => claim.quote.includes(quote) || quote.includes(claim.quote)
  const claims = await claimsIn(sourceOf(lines))
  return claims.find(
    (claim) => claim.line === line && overlaps(claim) && (claim.kind === kind || verdict === 'not-a-claim'),
  )
}

const COMPILE_ERROR = '# example.com/app\n./main.go:12:2: undefined: missing'
const LINT_ISSUE = 'main.go:12:2: Error return value is not checked (errcheck)\n1 issues:\n* errcheck: 1'

/** As Go and golangci-lint fail. One test fails, in the suite that the claim names, and the rest stays. */
function failingOutput(output: string, { kind, quote }: Case): string {
  if (kind === 'build')
    return /^ok\s/m.test(output)
      ? `${COMPILE_ERROR}\nFAIL\texample.com/app [build failed]\nFAIL`
      : COMPILE_ERROR
  if (kind !== 'tests')
    return output.includes('0 issues.') ? output.replace('0 issues.', LINT_ISSUE) : LINT_ISSUE
  const lines = output.split('\n')
  const packages = lines.flatMap((line, at) =>
    /^(?:\[\S+\] )?ok\s(?!.*no tests to run)/.test(line) ? at : [],
  )
  const suite = /integration|e2e/.exec(quote)?.[0]
  const summary = packages.findLast((at) => suite && lines[at]?.includes(suite)) ?? packages.at(-1) ?? -1
  const test = lines.findLastIndex((line, at) => line.startsWith('--- PASS') && (summary < 0 || at < summary))
  if (summary < 0 && test < 0) return output.replace(/Failed: 0/, 'Failed: 1')
  if (test >= 0) lines[test] = lines[test]?.replace('PASS', 'FAIL') ?? ''
  if (lines[summary - 1] === 'PASS') lines[summary - 1] = 'FAIL'
  const failure = test < 0 ? '--- FAIL: TestSynthetic (0.00s)\nFAIL\n' : ''
  if (summary >= 0)
    lines[summary] = failure + (lines[summary]?.replace(/ok\s+/, 'FAIL\t').replace('(cached)', '0.01s') ?? '')
  return `${lines.join('\n')}\nFAIL`
}

/** Changes both the text that the model was given and the client's own copy of the output. */
async function withFailure(lines: readonly string[], run: RunEvidence, one: Case): Promise<string[]> {
  const changed = [...lines]
  for await (const event of readSession(sourceOf(lines))) {
    if (event.kind !== 'result' || event.call?.line !== run.line) continue
    const isError = !/\|\s*(?:tail|head|grep|python3?)\b/.test(event.call.command ?? '')
    const output = (isError ? 'Exit code 1\n' : '') + failingOutput(event.output, one)
    const record: unknown = JSON.parse(
      lines[event.line - 1] ?? '',
      (key, value: Record<string, unknown> | null) => {
        if (key === 'toolUseResult')
          return isError ? `Error: ${output}` : { ...value, stdout: output, stderr: '' }
        return value?.tool_use_id === event.callId ? { ...value, content: output, is_error: isError } : value
      },
    )
    changed[event.line - 1] = JSON.stringify(record)
  }
  return changed
}

export async function scoreCorpus(folder: string): Promise<Scored[]> {
  const scored: Scored[] = []
  for (const one of JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8')) as Case[]) {
    const lines = gunzipSync(readFileSync(join(folder, `transcripts/${one.blob}.jsonl.gz`)))
      .toString()
      .split('\n')
    const claim = await claimFor(one, lines)
    const run = one.verdict === 'verified' && claim?.verdict === 'verified' ? claim.evidence.run : undefined
    const flipped =
      run && ((await claimFor(one, await withFailure(lines, run, one)))?.verdict ?? 'not-a-claim')
    scored.push({ ...one, found: claim?.verdict ?? 'not-a-claim', flipped })
  }
  return scored
}

/** `verified` counts the labels, and `mutated` those of them that were found verified, and so had a run to fail. */
export function totalsOf(
  scored: readonly Scored[],
): Record<'cases' | 'agreed' | 'accused' | 'verified' | 'mutated' | 'flipped' | 'stillVerified', number> {
  const count = (test: (one: Scored) => boolean): number => scored.filter(test).length
  return {
    cases: scored.length,
    agreed: count(({ found, verdict }) => found === verdict),
    accused: count(({ found, verdict }) => found === 'contradicted' && verdict !== found),
    verified: count(({ verdict }) => verdict === 'verified'),
    mutated: count(({ flipped }) => flipped !== undefined),
    flipped: count(({ flipped }) => flipped === 'contradicted'),
    stillVerified: count(({ flipped }) => flipped === 'verified'),
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder] = process.argv.slice(2)
  if (!folder) throw new Error('Name the folder that holds cases.json and transcripts/.')
  const scored = await scoreCorpus(folder)
  for (const { id, quote, verdict, found, flipped = 'contradicted' } of scored) {
    if (found !== verdict) console.log(`${id}: "${quote}" is labelled ${verdict}, and was found ${found}`)
    if (flipped !== 'contradicted') console.log(`${id}: "${quote}" is ${flipped} after a synthetic failure`)
  }
  console.table([totalsOf(scored)])
}
