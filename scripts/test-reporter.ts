// node-test-reporter's output, then each skip with its reason, then one plain closing line.
import type { TestEvent } from 'node:test/reporters'
import report from 'node-test-reporter'

export default async function* reporter(source: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const skips: string[] = []
  let [passed, failed] = [0, 0]
  async function* counting(): AsyncGenerator<TestEvent> {
    for await (const event of source) {
      if (event.type === 'test:fail') failed++
      else if (event.type === 'test:pass' && event.data.skip)
        skips.push(`SKIPPED (${event.data.skip}): ${event.data.name}\n`)
      else if (event.type === 'test:pass') passed++
      yield event
    }
  }
  yield* report(counting())

  const skipsFail = process.env.CI === 'true' && skips.length > 0
  if (skipsFail) process.exitCode = 1
  yield `\n${skips.join('')}${skipsFail ? 'Under CI=true, a skip is a failure.\n' : ''}`
  if (skipsFail) yield `${passed} passed, ${failed + skips.length} failed\n`
  else yield `${passed} passed, ${failed} failed${skips.length > 0 ? `, ${skips.length} skipped` : ''}\n`
}
