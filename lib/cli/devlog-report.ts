// What `devlog add`, `edit` and `retract` print.
import { print, printError, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { currentSession } from '../config/settings.ts'
import { readThread } from '../feed/queries.ts'
import { headline } from '../feed/thread.ts'
import { mayOpenBrowser } from '../site/browser.ts'
import { present } from '../site/present.ts'
import type { Arguments } from './arguments.ts'
import { postJson } from './json-views.ts'

export interface Report {
  verb: string
  projectId: string
  id: string
  remarks?: string[]
  leftOut?: string[]
}

export async function reportEntry(
  { verb, projectId, id, remarks = [], leftOut = [] }: Report,
  args: Arguments,
): Promise<void> {
  if (leftOut.length > 0) printError(`dailies: Left out: ${oneLine(leftOut.join(', '), 600)}`)
  const mayOpen = args.has('open') && !args.has('no-open') && mayOpenBrowser()
  const { url, problem } = await present(id, currentSession(), mayOpen)
  if (problem) printError(`dailies: The entry is stored, but cannot be shown yet. ${problem}`)
  const thread = await readThread(projectId, id)
  if (!thread) throw new Error(`${id} was stored, and cannot be read back`)
  if (args.has('json')) return printJson({ post: postJson(thread), url, remarks })
  print(
    [`${verb} "${oneLine(headline(thread.post))}" (${id})${url ? `: ${url}` : ''}`, ...remarks].join('\n'),
  )
}
