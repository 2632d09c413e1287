// The edit stage: which stories fit in about a minute, and in what order.
import type { Findings, Story } from './material.ts'
import { linesFor } from './script/lines.ts'
import { headingOf, requestOf } from './script/task-words.ts'

/** Less the title and the closing. */
export const STORY_SECONDS = 52
const CHARACTERS_PER_SECOND = 15
const SHORTEST_SCENE = 4
/** The most that are weighed: more than any reel holds, and few enough for a model to read. */
const MOST_CANDIDATES = 40
/** With fewer, a task is told even if nothing says what it was for. */
const FEWEST_STORIES = 3
/** Each further story of one kind, or from one source, counts for this much of the one before. */
const SAMENESS = 0.75

const TELLING_ORDER: readonly Story['kind'][] = [
  'landed',
  'entry',
  'post',
  'note',
  'task',
  'decision',
  'question',
  'claim',
]

export function secondsFor(story: Story): number {
  const speech = linesFor(story).reduce((sum, line) => sum + line.length / CHARACTERS_PER_SECOND + 0.35, 0)
  return Math.max(SHORTEST_SCENE, speech + 0.8)
}

/** What can be seen, and what a person has decided, come before what an agent says it did. */
function meritOf(story: Story): number {
  switch (story.kind) {
    case 'claim':
    case 'landed':
      return 20
    case 'entry':
    case 'post': {
      const moves = story.after && story.after.item.kind !== 'image'
      const seen = story.before || moves ? 7 : story.after ? 5 : 1
      return seen + (story.kind === 'entry' ? 3 : 0) + (story.summary ? 0.5 : 0)
    }
    case 'note':
      return story.before ? 8 : 3
    case 'decision':
      return story.options.some(({ file }) => file) ? 8 : 6.5
    case 'task':
      return (
        (requestOf(story) ? 2 : headingOf(story) ? 1 : -1) +
        Math.min(
          3,
          1 + 0.7 * Math.log10(1 + story.files.reduce((sum, file) => sum + file.added + file.removed, 0)),
        )
      )
    default:
      return 2
  }
}

/** Best first, with variety, and without a story that a better one tells too. */
export function ranked(stories: readonly Story[]): Story[] {
  const chosen: Story[] = []
  const merits = new Map(stories.map((story) => [story, meritOf(story)]))
  const own = (story: Story): number => merits.get(story) ?? 0
  const named = stories.filter((story) => story.kind !== 'task' || headingOf(story))
  const bestFirst = (named.length < FEWEST_STORIES ? stories : named).toSorted(
    (a, b) => own(b) - own(a) || b.at - a.at,
  )
  let rest = TELLING_ORDER.flatMap((kind) =>
    bestFirst.filter((story) => story.kind === kind).slice(0, MOST_CANDIDATES),
  )
  while (rest.length > 0 && chosen.length < MOST_CANDIDATES) {
    const worth = (story: Story): number =>
      chosen.reduce(
        (merit, { kind, source }) =>
          merit * (kind === story.kind ? SAMENESS : 1) * (source === story.source ? SAMENESS : 1),
        own(story),
      )
    const best = rest
      .map((story) => ({ story, worth: worth(story) }))
      .reduce((a, b) => (b.worth > a.worth ? b : a)).story
    chosen.push(best)
    rest = rest.filter(({ key }) => key !== best.key && !best.covers.includes(key))
  }
  return chosen
}

/** The first always fits. */
export function fitting(bestFirst: readonly Story[], seconds: number = STORY_SECONDS): Story[] {
  let left = seconds
  return bestFirst.filter((story, position) => {
    const needed = secondsFor(story)
    if (position > 0 && needed > left) return false
    left -= needed
    return true
  })
}

/** Every contradicted claim is told, however long that takes, and the other stories make room. */
export function runningOrder(picks: readonly Story[], { contradicted, verified }: Findings): Story[] {
  const checked = picks.map((story) =>
    story.kind === 'task' ? { ...story, verified: verified[story.key] } : story,
  )
  const room = contradicted.reduce((left, claim) => left - secondsFor(claim), STORY_SECONDS + 5)
  return [...fitting(checked, room), ...contradicted].toSorted(
    (a, b) => TELLING_ORDER.indexOf(a.kind) - TELLING_ORDER.indexOf(b.kind) || a.at - b.at,
  )
}
