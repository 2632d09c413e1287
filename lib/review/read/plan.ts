import * as v from 'valibot'
import type { Reading, Review } from '../review.ts'
import { askWithRetry, promptOf } from './asking.ts'

const Plan = v.object({ plan: v.pipe(v.string(), v.trim(), v.nonEmpty()) })

/** A model's Markdown: escape it wherever it is shown. */
export function writePlan(review: Review, { intent, alternatives = [], findings }: Reading): Promise<string> {
  return review.stage('plan', async (step) => {
    if (findings.length + alternatives.length === 0) return 'Nothing was found, so there is nothing to plan.'
    const rows = findings.map(({ file, line, severity, title, body, suggestion }) =>
      JSON.stringify({ file, line, severity, title, body, suggestion }),
    )
    const prompt = promptOf({
      job: 'plan',
      instructions: [
        'Write a plan for settling what a review of this change found. You may read the repository; change nothing. Give a numbered Markdown list in the order of work. Each step names its files, the edit, and the test that would show it to be right. Findings with one cause share a step. Take up an alternative only if it is worth its cost. Add no other work.',
      ],
      data: { Intent: intent, Findings: rows.join('\n'), Alternatives: alternatives.join('\n\n') },
    })
    return (await askWithRetry(step, { phase: 'plan', prompt, schema: Plan, access: 'read' })).plan
  })
}
