// node-test-reporter's output, then each skip with its reason, then one plain closing line.
import type { TestEvent } from 'node:test/reporters'
import { stripVTControlCharacters } from 'node:util'
import report from 'node-test-reporter'

export async function* reporter(source: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const skips: string[] = []
  let [passed, failed] = [0, 0]
  async function* counting(): AsyncGenerator<TestEvent> {
    for await (const event of source) {
      if (event.type === 'test:fail') {
        failed++
        // It shows a comparison's two values, and drops the message that explains them.
        const { cause } = event.data.details.error
        if (cause instanceof Error && Reflect.get(cause, 'generatedMessage') === false)
          event.data.name += ` (${cause.message.slice(0, 500)})`
      } else if (event.type === 'test:pass' && event.data.skip)
        skips.push(`SKIPPED (${event.data.skip}): ${event.data.name}\n`)
      else if (event.type === 'test:pass') passed++
      yield event
    }
  }
  for await (const text of report(counting())) {
    // It redraws its spinner even into a pipe.
    yield process.stdout.isTTY
      ? text
      : stripVTControlCharacters(text).replace(/\r|\S Started \d+ tests?\.( \d+ \w+[.,])*/g, '')
  }

  const skipsFail = process.env.CI === 'true' && skips.length > 0
  if (failed > 0 || skipsFail) process.exitCode = 1
  yield `\n${skips.join('')}${skipsFail ? 'Under CI=true, a skip is a failure.\n' : ''}`
  if (skipsFail) yield `${passed} passed, ${failed + skips.length} failed\n`
  else yield `${passed} passed, ${failed} failed${skips.length > 0 ? `, ${skips.length} skipped` : ''}\n`
}
