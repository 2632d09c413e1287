// What the benchmark measures, in the order in which it runs. Each section loads only its own code.
import type { Browser } from 'playwright-core'
import type { Machine } from './machine.ts'
import type { Figure } from './measure.ts'

export const HEADINGS = {
  hooks: 'Hooks',
  commands: 'Commands',
  page: 'The page',
  keeping: 'Keeping the store',
  cold: 'A cold start',
  once: 'Measured once',
  untuned: 'Large inputs',
} as const

/** A machine with a generated year of posts, which ends at `end`. */
export interface Store {
  machine: Machine
  posts: number
  end: number
}

type Figures = AsyncIterable<Figure> | Iterable<Figure>

export interface Section {
  name: string
  heading: (typeof HEADINGS)[keyof typeof HEADINGS]
  /** It makes its own store, or needs none. */
  isApart?: true
  /** A smaller store has nothing to measure. */
  leastPosts?: number
  measure: (store: Store) => Promise<Figures>
}

/** What is measured once is measured with the largest store, which is its worst case. */
export function isDueAt(
  { heading, leastPosts = 0 }: Section,
  posts: number,
  sizes: readonly number[],
): boolean {
  const isOnce = heading === HEADINGS.once || heading === HEADINGS.untuned
  return posts >= leastPosts && (!isOnce || posts === Math.max(...sizes))
}

async function* inBrowser(measure: (browser: Browser) => Figures): AsyncGenerator<Figure> {
  const browser = await (await import('../chromium.ts')).launchChromium()
  try {
    yield* measure(browser)
  } finally {
    await browser.close()
  }
}

async function farBackIn(store: Store): Promise<string | undefined> {
  return store.posts > 0 ? (await import('./history.ts')).middlePostOf(store) : undefined
}

export const PREPARING: Section = {
  name: 'preparing',
  heading: HEADINGS.cold,
  measure: async (store) => (await import('./preparing.ts')).prepare(store),
}

export const SECTIONS: Section[] = [
  {
    name: 'hooks',
    heading: HEADINGS.hooks,
    measure: async ({ machine }) => (await import('./hooks.ts')).measureHooks(machine),
  },
  {
    name: 'claims',
    heading: HEADINGS.once,
    measure: async ({ machine }) => (await import('./claims.ts')).measureClaims(machine),
  },
  {
    name: 'commands',
    heading: HEADINGS.commands,
    measure: async ({ machine }) => (await import('./commands.ts')).measureCommands(machine),
  },
  {
    name: 'recording',
    heading: HEADINGS.hooks,
    measure: async ({ machine }) => (await import('./recording.ts')).measureRecording(machine),
  },
  {
    name: 'page',
    heading: HEADINGS.page,
    async measure(store) {
      const [{ measurePage }, farBack] = [await import('./page.ts'), await farBackIn(store)]
      return inBrowser((browser) => measurePage(store.machine, browser, farBack))
    },
  },
  {
    name: 'scrolling',
    heading: HEADINGS.once,
    leastPosts: 5000,
    async measure({ machine }) {
      const { measureScrolling } = await import('./history-views.ts')
      return inBrowser((browser) => measureScrolling(machine, browser))
    },
  },
  {
    name: 'compare',
    heading: HEADINGS.once,
    async measure({ machine }) {
      const { measureComparison } = await import('./compare.ts')
      return inBrowser((browser) => measureComparison(machine, browser))
    },
  },
  {
    name: 'other-commands',
    heading: HEADINGS.commands,
    measure: async (store) => (await import('./other-commands.ts')).measureOtherCommands(store),
  },
  {
    name: 'views',
    heading: HEADINGS.page,
    async measure(store) {
      const { measureViews } = await import('./views.ts')
      return inBrowser((browser) => measureViews(store, browser))
    },
  },
  {
    name: 'changes-tab',
    heading: HEADINGS.once,
    async measure({ machine }) {
      const { measureChangesTab } = await import('./changes-tab.ts')
      return inBrowser((browser) => measureChangesTab(machine, browser))
    },
  },
  {
    name: 'watcher',
    heading: HEADINGS.page,
    measure: async ({ machine }) => [
      { what: 'Watcher, peak memory', unit: 'MB', value: machine.watcherMegabytes(), budget: 150 },
    ],
  },
  {
    name: 'changes',
    heading: HEADINGS.once,
    measure: async ({ machine }) => (await import('./changes-command.ts')).measureChangesCommand(machine),
  },
  {
    name: 'devlog',
    heading: HEADINGS.once,
    leastPosts: 1000,
    measure: async (store) => (await import('./devlog-summary.ts')).measureDevlogSummary(store),
  },
  {
    name: 'cold',
    heading: HEADINGS.cold,
    async measure({ machine }) {
      const { measureColdCommands, measureColdPage } = await import('./cold.ts')
      async function* both(): AsyncGenerator<Figure> {
        yield* measureColdCommands(machine)
        yield* inBrowser((browser) => measureColdPage(machine, browser))
      }
      return both()
    },
  },
  {
    name: 'sync',
    heading: HEADINGS.keeping,
    measure: async ({ machine }) => (await import('./keeping.ts')).measureSync(machine),
  },
  {
    name: 'remove',
    heading: HEADINGS.keeping,
    measure: async (store) =>
      (await import('./keeping.ts')).measureRemoval(store.machine, await farBackIn(store)),
  },
  {
    name: 'transcripts',
    heading: HEADINGS.once,
    measure: async ({ machine }) => (await import('./transcripts.ts')).measureTranscripts(machine),
  },
  {
    name: 'lasting',
    heading: HEADINGS.keeping,
    measure: async ({ machine }) => (await import('./other-commands.ts')).measureLastingCommands(machine),
  },
  {
    name: 'video',
    heading: HEADINGS.untuned,
    async measure({ machine }) {
      const { measureVideo } = await import('./large-video.ts')
      return inBrowser((browser) => measureVideo(machine, browser))
    },
  },
  {
    name: 'files',
    heading: HEADINGS.untuned,
    isApart: true,
    measure: async () => inBrowser((await import('./large-posts.ts')).measureManyFiles),
  },
  {
    name: 'notes',
    heading: HEADINGS.untuned,
    isApart: true,
    measure: async () => inBrowser((await import('./large-posts.ts')).measureManyNotes),
  },
  {
    name: 'projects',
    heading: HEADINGS.untuned,
    isApart: true,
    measure: async () => inBrowser((await import('./many-projects.ts')).measureManyProjects),
  },
  {
    name: 'import',
    heading: HEADINGS.once,
    isApart: true,
    leastPosts: 1,
    measure: async ({ posts }) => (await import('./import.ts')).measureImport(posts),
  },
  {
    name: 'landing',
    heading: HEADINGS.once,
    isApart: true,
    measure: async () => (await import('./landing.ts')).measureLanding(),
  },
  {
    name: 'parsing',
    heading: HEADINGS.once,
    isApart: true,
    measure: async () => (await import('./parsing.ts')).measureParsing(),
  },
  {
    name: 'reel',
    heading: HEADINGS.once,
    isApart: true,
    measure: async () => (await import('./reel.ts')).measureReel(),
  },
  {
    name: 'review',
    heading: HEADINGS.once,
    isApart: true,
    measure: async () => (await import('./review.ts')).measureReview(),
  },
]
