import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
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
  if (post.items.length > files.length) files.push(`  … and ${post.items.length - files.length} more`)
  const heading = `Shown ${counted(post.items.length, 'file')} as ${post.id}${url ? `: ${url}` : ''}`
  print([heading, ...files, ...remarks, ...whereItIs(published)].join('\n'))
}
