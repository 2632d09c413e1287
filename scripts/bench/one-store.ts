// Measures one store, and prints a figure per line. A large parent takes milliseconds longer to start any program,
// so each store has a process of its own, which loads the browser's libraries only after the hooks and commands.
import { measureCommands, measureHooks, measureLargeVideo } from './commands.ts'
import { generateHistory } from './history.ts'
import { measureImport } from './import.ts'
import { measureRemoval, measureSync } from './keeping.ts'
import { Machine } from './machine.ts'
import { timed, type Figure } from './measure.ts'
import { measureRecording } from './recording.ts'
import { measurePage } from './page.ts'

async function* measure(posts: number): AsyncGenerator<Figure> {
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
    yield* measureCommands(machine)
    yield* measureRecording(machine)
    const { launchChromium } = await import('../chromium.ts')
    const { measureComparison } = await import('./compare.ts')
    const browser = await launchChromium()
    try {
      yield* measurePage(machine, browser, farBack)
      yield* measureComparison(machine, browser)
    } finally {
      await browser.close()
    }
    yield { what: 'Watcher, peak memory', unit: 'MB', value: machine.watcherMegabytes(), budget: 150 }
    yield* measureSync(machine)
    yield* measureRemoval(machine, farBack)
    yield measureLargeVideo(machine)
  } finally {
    machine.close()
  }
  if (posts > 0) yield* measureImport(posts)
}

for await (const figure of measure(Number(process.argv[2]))) console.log(JSON.stringify(figure))
