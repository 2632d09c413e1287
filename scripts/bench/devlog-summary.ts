// The same period, after a short history and after a long one.
import { useDataHome } from '../../lib/config/paths.ts'
import { ensureStore } from '../../lib/store/repository.ts'
import { furnish, POSTS_PER_ENTRY, writeEntries } from './furnishing.ts'
import { timeOfPost, writeHistory } from './history.ts'
import { Machine } from './machine.ts'
import { inStartUps, median, ROUNDS, timed, type Figure } from './measure.ts'
import type { Store } from './sections.ts'

const FEW_POSTS = 1000
const PERIOD_POSTS = 300
const PERIOD_COMMITS = 40
/** Two medians of one command differ by nearly this much. */
const SAME = 1.15

function commitAt(machine: Machine, time: number): void {
  const date = new Date(time).toISOString()
  const env = { ...machine.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
  const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com']
  for (let number = 0; number < PERIOD_COMMITS; number++)
    machine.run(
      'git',
      [...identity, 'commit', '-q', '--allow-empty', '-m', `GAME-${number % 7}: step ${number}`],
      env,
    )
}

export async function* measureDevlogSummary(store: Store): AsyncGenerator<Figure> {
  const { machine: many, posts, end } = store
  const timeOf = (number: number): number => timeOfPost(number, posts, end)
  await furnish(store)
  const few = new Machine()
  try {
    const [{ project }, first] = [few.status(), Math.max(0, posts - FEW_POSTS)]
    useDataHome(few.data)
    ensureStore()
    await writeHistory(() => project, posts, timeOf, first)
    await writeEntries({ ...store, machine: few }, first)
    for (const machine of [few, many]) commitAt(machine, timeOf(posts - 1))

    const [since, until] = [timeOf(posts - PERIOD_POSTS) - 1000, end].map((time) =>
      new Date(time).toISOString(),
    )
    const args = ['devlog', 'summary', `--since=${since}`, `--until=${until}`]
    const counts = new RegExp(
      `${PERIOD_POSTS / POSTS_PER_ENTRY} entries, \\d+ decisions, ${PERIOD_POSTS} posts, ${PERIOD_COMMITS} commits`,
    )
    const summarise = (machine: Machine): number => timed(() => machine.agent(args, counts))
    // The first round builds the indexes.
    const rounds = Array.from({ length: ROUNDS + 1 }, () => ({
      few: summarise(few),
      many: summarise(many),
    })).slice(1)
    const ms = median(rounds.map((round) => round.many))
    const value = ms / median(rounds.map((round) => round.few))
    yield {
      what: '`devlog summary` of 300 posts, over the same in a store of 1,000',
      unit: '×',
      value,
      budget: SAME,
      ms,
    }
    yield inStartUps(many, "A week's `devlog list`", 2.5, () =>
      timed(() => many.agent(['devlog', 'list', '--since', '7d'], /GAME-\d/)),
    )
  } finally {
    few.close()
  }
}
