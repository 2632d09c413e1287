import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { describeOption } from '../handoff/wording.ts'
import type { Arguments } from './arguments.ts'
import { draftToAsk } from './drafts.ts'
import { asJson, publish, whereItIs, type Published } from './publish.ts'
import { timeoutOf } from './timeout.ts'

function describe(published: Published): string[] {
  const { url, thread } = published
  const { post } = thread
  const [only, second] = post.questions
  const options =
    only && !second ? [`  ${only.options.map((option) => describeOption(post, option)).join(', ')}`] : []
  const heading = `Asked ${counted(post.questions.length, 'question')} as ${post.id}${url ? `: ${url}` : ''}`
  return [heading, ...options, ...published.remarks, ...whereItIs(published)]
}

export async function run(args: Arguments): Promise<void> {
  const timeoutMs = timeoutOf(args)
  const { draft, ignored } = await draftToAsk(args)
  const published = await publish(draft, args)
  if (ignored.length > 0)
    printError(`dailies: Ignored, since a sheet has no use for them: ${oneLine(ignored.join(', '), 300)}`)
  const { thread } = published

  if (args.has('wait')) {
    const say = args.has('json') ? printError : print
    say(describe(published).join('\n'))
    const { waitAndPrint } = await import('./wait.ts')
    return waitAndPrint(thread, timeoutMs, args.has('json'))
  }
  if (args.has('json')) return printJson(asJson(published))
  print(
    [
      ...describe(published),
      `Run \`dailies wait ${thread.post.id}\` in the background, and read its output when it ends.`,
    ].join('\n'),
  )
}
