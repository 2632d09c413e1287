// What landed, as one story: devlog entries, then the commits that no entry holds.
import type { SummaryCommit } from '../../../schemas/summary.ts'
import { keyOf, keyOfSource } from '../../feed/reel-keys.ts'
import type { LandedStory, Story } from '../material.ts'

export type Arrived = Pick<SummaryCommit, 'sha' | 'subject' | 'at' | 'issue' | 'entry'>

const SHORT_SHA = 7
const SAYS_NOTHING = /^(?:Merge (?:branch|pull request|remote-tracking|tag) |(?:fixup|squash)! )/
const CHORE = /^(?:chore|docs|style|ci|build|test|wip|bump|typo|format)\b|^\S+$/i

export function keyOfCommit({ sha }: Arrived): string {
  return keyOf(sha)
}

/** A lone entry has a scene of its own, so its commits are listed instead, unless that would only repeat it. */
export function landedStory(
  recorded: readonly Story[],
  commits: readonly Arrived[],
): LandedStory | undefined {
  const entries = recorded.length > 1 ? recorded : []
  const loose = commits.filter(
    ({ subject, entry }) => !SAYS_NOTHING.test(subject) && !entries.some(({ source }) => source === entry),
  )
  if (
    entries.length === 0 &&
    loose.length <= 1 &&
    loose.every(({ entry }) => recorded[0] && entry === recorded[0].source)
  )
    return undefined
  const telling = loose
    .toReversed()
    .toSorted((a, b) => Number(CHORE.test(a.subject)) - Number(CHORE.test(b.subject)))
  const times = [...entries.map(({ at }) => at), ...loose.map(({ at }) => Date.parse(at))].toSorted(
    (a, b) => a - b,
  )
  const covers = commits.map(keyOfCommit)
  return {
    kind: 'landed',
    source: 'main',
    since: times[0] ?? 0,
    at: times.at(-1) ?? 0,
    key: keyOf(...entries.map(({ key }) => key), ...covers, 'landed'),
    covers: [...covers, ...entries.map(({ source }) => keyOfSource(source))],
    title: '',
    changes: [
      ...entries.map(({ title, tag }) => ({ title, issue: tag })),
      ...telling.map(({ subject, issue, sha }) => ({
        title: subject,
        issue,
        commit: sha.slice(0, SHORT_SHA),
      })),
    ],
  }
}
