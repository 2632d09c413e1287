import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { withRestCounted } from '../config/word-lists.ts'
import type { Arguments } from './arguments.ts'
import { draftToShow } from './drafts.ts'
import { asJson, publish, whereItIs } from './publish.ts'

const LISTED_FILES = 12

export async function run(args: Arguments): Promise<void> {
  const published = await publish(draftToShow(args), args)
  if (args.has('json')) return printJson(asJson(published))
  const { url, thread, versionOf, remarks } = published
  const { post } = thread
  const files = post.items.slice(0, LISTED_FILES).map((item, index) => {
    const number = versionOf(item)?.number ?? 1
    return `  ${index + 1}. ${oneLine(item.name)}${number > 1 ? ` v${number}` : ''} (${item.id})`
  })
  const heading = `Shown ${counted(post.items.length, 'file')} as ${post.id}${url ? `: ${url}` : ''}`
  print(
    [heading, ...withRestCounted(files, post.items.length), ...remarks, ...whereItIs(published)].join('\n'),
  )
}
