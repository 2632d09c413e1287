import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import type { Arguments } from './arguments.ts'
import { draftToShow } from './drafts.ts'
import { asJson, publish, whereItIs } from './publish.ts'

const LISTED_FILES = 12

export async function run(args: Arguments): Promise<void> {
  const published = await publish(draftToShow(args), args)
  if (args.has('json')) return printJson(asJson(published))
  const { url, thread } = published
  const { post } = thread
  const files = post.items
    .slice(0, LISTED_FILES)
    .map(({ id, name }, index) => `  ${index + 1}. ${oneLine(name)} (${id})`)
  if (post.items.length > files.length) files.push(`  … and ${post.items.length - files.length} more`)
  const heading = `Shown ${counted(post.items.length, 'file')} as ${post.id}${url ? `: ${url}` : ''}`
  print([heading, ...files, ...whereItIs(published)].join('\n'))
}
