// Measures one store, and prints a figure per line. A large parent takes milliseconds longer to start any program,
// so each store has a process of its own, which loads the browser's libraries only after the hooks and commands.
import { measureChangesCommand } from './changes-command.ts'
import { measureChangesTab } from './changes-tab.ts'
import { measureClaims } from './claims.ts'
import { measureCommands, measureHooks, measureLargeVideo } from './commands.ts'
import { measureDevlogSummary } from './devlog-summary.ts'
import { generateHistory } from './history.ts'
import { measureImport } from './import.ts'
import { measureRemoval, measureSync } from './keeping.ts'
import { measureLanding } from './landing.ts'
import { Machine } from './machine.ts'
import { timed, type Figure } from './measure.ts'
import { measurePage } from './page.ts'
import { measureParsing } from './parsing.ts'
import { measureRecording } from './recording.ts'
import { measureReel } from './reel.ts'
import { measureReview } from './review.ts'
import { measureTranscripts } from './transcripts.ts'

async function* measure(posts: number): AsyncGenerator<Figure> {
  if (posts === 0) yield* measureLanding()
  const machine = new Machine()
  try {
    const farBack = posts > 0 ? await generateHistory(machine, posts) : undefined
    if (farBack) {
      yield {
        what: 'Rebuilding a deleted index',
        unit: 's',
        value: timed(() => machine.person(['list'])) / 1000,
      }
      if (machine.status().posts !== posts) throw new Error('The generated store lacks posts.')
    }
    yield* measureHooks(machine)
    yield* measureClaims(machine)
    yield* measureCommands(machine)
    yield* measureRecording(machine)
    const { launchChromium } = await import('../chromium.ts')
    const { measureComparison } = await import('./compare.ts')
    const browser = await launchChromium()
    try {
      yield* measurePage(machine, browser, farBack)
      yield* measureComparison(machine, browser)
      yield* measureChangesTab(machine, browser)
    } finally {
      await browser.close()
    }
    yield { what: 'Watcher, peak memory', unit: 'MB', value: machine.watcherMegabytes(), budget: 150 }
    yield* measureChangesCommand(machine)
    yield* measureSync(machine)
    yield* measureRemoval(machine, farBack)
    yield* measureTranscripts(machine)
    yield measureLargeVideo(machine)
  } finally {
    machine.close()
  }
  const apart =
    posts > 0 ? [measureImport, measureDevlogSummary] : [measureParsing, measureReel, measureReview]
  for (const measureOne of apart) yield* measureOne(posts)
}

for await (const figure of measure(Number(process.argv[2]))) console.log(JSON.stringify(figure))
