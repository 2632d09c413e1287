// The change as a whole: what it is for, and what else could have been done.
import * as v from 'valibot'
import type { Change, Step } from '../review.ts'
import { askWithRetry, HOW_DIFFS_READ, promptOf } from './asking.ts'
import type { Background } from './background.ts'
import { overviewOf, shortened } from './numbered-diff.ts'

const OVERVIEW_CHARACTERS = 40_000
const MESSAGES_CHARACTERS = 8000
const MOST_ALTERNATIVES = 3

const Intent = v.object({ intent: v.string() })
const Alternatives = v.object({ alternatives: v.array(v.string()) })

export async function readIntent(step: Step, { commits, files }: Change): Promise<string> {
  const prompt = promptOf({
    job: 'intent',
    instructions: [
      'Say what this change is meant to achieve, in at most four plain sentences, for those who will review it. Name the behaviour that should differ afterwards, and what should stay. Where the messages and the code disagree, say so. Do not judge the code.',
      HOW_DIFFS_READ,
    ],
    data: {
      'Commit messages': shortened(commits.join('\n\n'), MESSAGES_CHARACTERS),
      Diff: overviewOf(files, OVERVIEW_CHARACTERS),
    },
  })
  return (await askWithRetry(step, { phase: 'intent', prompt, schema: Intent })).intent.trim()
}

export async function findAlternatives(
  step: Step,
  { files }: Change,
  background: Background,
): Promise<string[]> {
  const prompt = promptOf({
    job: 'alternatives',
    instructions: [
      `Is there a clearly simpler or safer way to reach this change's intent, such as code that the repository already has? You may read its files. Give at most ${MOST_ALTERNATIVES} alternatives, the best first, each in two or three sentences with what it gains and what it costs. Give none if the approach is sound. Others are looking for bugs.`,
      HOW_DIFFS_READ,
    ],
    data: { ...background(files.map(({ path }) => path)), Diff: overviewOf(files, OVERVIEW_CHARACTERS) },
  })
  const request = { phase: 'alternatives', prompt, schema: Alternatives, access: 'read' } as const
  const { alternatives } = await askWithRetry(step, request)
  return alternatives.filter((text) => text.trim()).slice(0, MOST_ALTERNATIVES)
}
