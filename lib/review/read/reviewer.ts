// One pass of one reviewer.
import * as v from 'valibot'
import { SEVERITIES, type Finding } from '../../../schemas/review.ts'
import type { Review, Step } from '../review.ts'
import { ground } from '../scope/ground.ts'
import { askWithRetry, HOW_DIFFS_READ, promptOf } from './asking.ts'
import type { Background } from './background.ts'
import type { Pass } from './passes.ts'

const Proposals = v.object({
  findings: v.array(
    v.object({
      file: v.string(),
      line: v.pipe(v.number(), v.integer()),
      quote: v.string(),
      severity: v.picklist(SEVERITIES),
      title: v.pipe(v.string(), v.trim(), v.nonEmpty()),
      body: v.string(),
      suggestion: v.optional(v.string()),
    }),
  ),
})

const TASK = `Review the diff below for what would go wrong when it runs: wrong results, crashes, lost data, security holes, races, leaks, broken callers, and tests that cannot fail. You can read the repository and cannot change it. Before you report something, read enough of the code around it, and of its callers, to be sure. Report what this change causes or leaves undone. Leave out older faults, matters of taste, praise, and what a formatter would catch. To find nothing is a good answer.`

const FORM = `For each finding give:
- file: its path from the top of the repository.
- line: the number of the first line that you quote. For a removed line without one, give the next number in the diff.
- quote: one to five whole lines, exactly as they are written, without the diff's numbers and signs. A finding whose quote is not at its file and line is thrown away.
- severity: high if ordinary use or an attacker would cause harm; medium if it takes an unusual case; low otherwise.
- title: the problem, in a dozen words at most.
- body: the input or state that brings it about, and what happens then.
- suggestion: the smallest fix, if you know one.`

const AFTER_FIXES =
  'The findings of an earlier review have been worked on, and the diff includes those fixes. Judge the code as it is now, and look for what the fixes broke.'

export interface Briefing {
  /** A checklist, or the user's skill. */
  guidance: string
  background?: Background
}

export interface PassResult {
  findings: Finding[]
  proposed: number
  dropped: number
}

export async function readPass(
  review: Review,
  step: Step,
  { reviewer, paths, diff }: Pass,
  { guidance, background }: Briefing,
): Promise<PassResult> {
  const prompt = promptOf({
    job: `review ${reviewer}`,
    instructions: [TASK, review.round > 1 && AFTER_FIXES, guidance, FORM, HOW_DIFFS_READ],
    data: { ...background?.(paths), Diff: diff },
  })
  const answer = await askWithRetry(step, { phase: 'review', prompt, schema: Proposals, access: 'read' })
  const proposals = answer.findings.map((proposal) => ({ ...proposal, reviewers: [reviewer] }))
  const { kept, dropped } = ground(review.workspace, proposals)
  return { findings: kept, proposed: proposals.length, dropped: dropped.length }
}
