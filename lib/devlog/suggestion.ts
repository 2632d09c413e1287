// What Stop tells the agent when its work has landed.
import { counted, oneLine, spelledOut } from '../config/plain-text.ts'
import { openFeed } from '../feed/queries.ts'
import { quote } from '../shell/quote.ts'
import { takeLandings, type Landed } from './landing/notice.ts'
import { proposeSides, type ShownFile } from './proposal.ts'

const MOST_WORKS = 3

function flagged(flag: string, files: readonly ShownFile[]): string[] {
  return files.length > 0 ? [flag, ...files.map(({ item }) => item.id)] : []
}

async function describe({ place, main, work }: Landed, session: string, here: string): Promise<string> {
  const { branch, issue, lane = place.lane, commits } = work
  const group = { issue, lane, session: branch === main ? session : undefined }
  const { before, after } = proposeSides(await openFeed(place.projectId), group)
  const command = [
    ...(place.projectId === here ? [] : ['cd', quote(place.root), '&&']),
    'dailies devlog add',
    ...(branch ? [`--branch ${quote(branch)}`] : []),
    '--title TITLE --summary WHAT_CHANGED',
    ...flagged('--before', before),
    ...flagged('--after', after),
  ]
  const from = branch && branch !== main ? ` from ${oneLine(branch)}` : ''
  const names = oneLine([...new Set([...before, ...after].map(({ item }) => item.name))].join(', '))
  const shown = names && ` The ids are the first and last that you showed of ${names}.`
  return `${counted(commits.length, 'commit')}${from}${issue ? ` (${issue})` : ''} landed on ${oneLine(main)}.${shown}\n  ${spelledOut(command.join(' '))}`
}

/** Undefined when nothing has landed that the session has not heard of. `here` is the project that it is in. */
export async function suggestEntries(session: string, here: string): Promise<string | undefined> {
  const parts = []
  for (const landed of (await takeLandings(session)).slice(-MOST_WORKS))
    parts.push(await describe(landed, session, here))
  if (parts.length === 0) return undefined
  return `Dailies: ${parts.join('\n')}\nIf that is worth a devlog entry, run this, with --craft (what worked), --struggle (what was hard) and --decided where there is something to tell. If it is minor, skip it. You will not be asked again.`
}
