// The same week, after a short history and after a long one. By itself: npx tsx scripts/bench/devlog-summary.ts [POSTS]
import { useDataHome } from '../../lib/config/paths.ts'
import { subjectOf } from '../../lib/feed/subjects.ts'
import { BulkAppender } from '../../lib/store/bulk-append.ts'
import { ensureStore, writerId } from '../../lib/store/repository.ts'
import { FORMAT } from '../../schemas/format.ts'
import type { Post } from '../../schemas/records.ts'
import { idAt, sentence, timeOfPost, writeHistory } from './history.ts'
import { Machine } from './machine.ts'
import { inStartUps, median, ROUNDS, timed, type Figure } from './measure.ts'

const DAY_MS = 86_400_000
const FEW_POSTS = 1000
const WEEK_POSTS = 300
const WEEK_COMMITS = 40
const POSTS_PER_ENTRY = 20
/** Two medians of one command differ by nearly this much. */
const SAME = 1.15

function entryAt(number: number, time: number): Post {
  const sections = { summary: sentence(`s${number}`, 40), struggle: sentence(`h${number}`, 30) }
  return {
    format: FORMAT,
    id: idAt('p', time),
    kind: 'post',
    time: new Date(time).toISOString(),
    author: 'dev',
    machine: 'bench',
    writer: writerId(),
    by: 'agent',
    clock: 0,
    project: 'game',
    lane: 'main',
    issue: `GAME-${number % 7}`,
    title: sentence(`e${number}`, 5),
    tags: [],
    items: [],
    questions: [],
    text: '',
    devlog: { sections, before: [], after: [], commits: [] },
  }
}

async function fill(machine: Machine, posts: number, now: number): Promise<void> {
  useDataHome(machine.data)
  const { project } = machine.status()
  ensureStore()
  // The week's posts have the first numbers, so they are the same whatever came before.
  const timeOf = (number: number): number =>
    number < WEEK_POSTS
      ? now - 6 * DAY_MS + Math.floor((6 * DAY_MS * number) / WEEK_POSTS)
      : timeOfPost(number, posts, now - 8 * DAY_MS)
  await writeHistory(project, posts, timeOf)
  const bulk = new BulkAppender()
  for (let number = 0; number < posts; number += POSTS_PER_ENTRY) {
    const entry = entryAt(number, timeOf(number) + 100)
    bulk.add(project, entry, subjectOf(entry, entry))
  }
  await bulk.finish()
  const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com']
  for (let number = 0; number < WEEK_COMMITS; number++)
    machine.run(
      'git',
      [...identity, 'commit', '-q', '--allow-empty', '-m', `GAME-${number % 7}: step ${number}`],
      machine.env,
    )
}

export async function* measureDevlogSummary(posts: number): AsyncGenerator<Figure> {
  const [few, many, now] = [new Machine(), new Machine(), Date.now()]
  try {
    await fill(few, FEW_POSTS, now)
    await fill(many, posts, now)
    const week = new RegExp(
      `${WEEK_POSTS / POSTS_PER_ENTRY} entries, \\d+ decisions, ${WEEK_POSTS} posts, ${WEEK_COMMITS} commits`,
    )
    const summarise = (machine: Machine): number => timed(() => machine.agent(['devlog', 'summary'], week))
    // The first round builds the indexes.
    const rounds = Array.from({ length: ROUNDS + 1 }, () => ({
      few: summarise(few),
      many: summarise(many),
    })).slice(1)
    const ms = median(rounds.map((round) => round.many))
    const value = ms / median(rounds.map((round) => round.few))
    yield { what: "A week's `devlog summary`, against 1,000 posts", unit: '×', value, budget: SAME, ms }
    yield inStartUps(many, "A week's `devlog list`", 2.5, () =>
      timed(() => many.agent(['devlog', 'list', '--since', '7d'], /GAME-1/)),
    )
  } finally {
    few.close()
    many.close()
  }
}

if (process.argv[1] === import.meta.filename)
  for await (const figure of measureDevlogSummary(Number(process.argv[2] ?? 100_000))) console.log(figure)
