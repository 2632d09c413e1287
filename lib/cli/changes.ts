import { fstatSync } from 'node:fs'
import { jsonText, print, printJson, writeAll } from '../config/output.ts'
import { counted, spelledOut } from '../config/plain-text.ts'
import { sleep } from '../config/processes.ts'
import { abbreviate } from '../feed/find.ts'
import { changeOf, diffOf, textsOf, type Change } from '../history/edits/change.ts'
import { QueueFollower, queueStamp } from '../history/edits/follow.ts'
import { selectEdits } from '../history/edits/select.ts'
import { ChangeViews, diffText } from '../history/edits/views.ts'
import { render } from '../history/styled.ts'
import { placeOf } from '../project/place.ts'
import { clearQueue, markSeen } from '../sessions/edits/queue.ts'
import { compareIds } from '../../schemas/ids.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { changesOf, limitOf, nothingListed, select, type Selection } from './changes-selection.ts'
import { sayNothingListed } from './nothing-listed.ts'
import { pagerCommand, wantsColour, writePaged } from './pager.ts'

const LOOK_EVERY_MS = 150
/** In characters. A write for each edit would take longer than making its JSON. */
const JSON_AT_ONCE = 64 * 1024

/** Each way of running excludes the others, and these flags. */
const EXCLUDED: Record<string, string[]> = {
  follow: ['by-file', 'until'],
  quickfix: ['patch'],
  'mark-seen': ['patch'],
  'mark-unseen': ['patch'],
  clear: ['patch', 'by-file', 'limit', 'since', 'until', 'unseen', 'cleared', AFTER_DASHES],
}

function checkFlags(args: Arguments): void {
  const modes = Object.keys(EXCLUDED)
  for (const [mode, flags] of Object.entries(EXCLUDED))
    args.refuseBoth(mode, ...modes.filter((other) => other !== mode), ...flags)
  if (args.has('follow') && args.positionals.length > 0)
    throw args.misuse('--follow takes no edit. Put -- before paths')
}

interface Printer {
  asText(change: Change): Promise<string>
  asJson(change: Change): Promise<object>
}

function printerFor({ indexes, marks, named }: Selection, args: Arguments): Printer {
  const [views, inColour] = [new ChangeViews(indexes, marks), wantsColour(args)]
  const withDiff = args.has('patch') || named !== undefined
  return {
    async asText(change) {
      const line = views.line(change, abbreviate(change.newest.id, indexes), args.has('all'))
      return render(
        withDiff ? [line, ...diffText(change, await textsOf(change, indexes)), []] : [line],
        inColour,
      )
    },
    asJson: async (change) => views.json(change, withDiff ? await diffOf(change, indexes) : undefined),
  }
}

async function* listing(selection: Selection, args: Arguments): AsyncGenerator<string> {
  const [printer, inJson] = [printerFor(selection, args), args.has('json')]
  let [isEmpty, json] = [true, '']
  for (const change of changesOf(selection, args)) {
    if (inJson) json += (isEmpty ? '[' : ',') + jsonText(await printer.asJson(change))
    else yield await printer.asText(change)
    isEmpty = false
    if (json.length < JSON_AT_ONCE) continue
    yield json
    json = ''
  }
  if (inJson) yield isEmpty ? '[]\n' : `${json}]\n`
  else if (isEmpty) sayNothingListed(args, nothingListed(selection))
}

async function follow(args: Arguments): Promise<void> {
  const [follower, startedAt, parent] = [new QueueFollower(limitOf(args)), Date.now(), process.ppid]
  // An editor that was killed closes its end unnoticed, until the next write.
  const readerLeft = (): boolean => args.has('json') && process.ppid !== parent && !fstatSync(1).isFile()
  for (let last = ''; !readerLeft(); await sleep(LOOK_EVERY_MS)) {
    // Asked each time, since a change of branch is a change of queue.
    const here = placeOf(process.cwd())
    const stamp = JSON.stringify(here) + queueStamp()
    if (stamp === last) continue
    last = stamp
    const selection = await select(args, here, startedAt)
    const { indexes, marks, filter } = selection
    const printer = printerFor(selection, args)
    for (const event of follower.look([...selectEdits(indexes, marks, filter)], marks)) {
      if (args.has('json'))
        printJson(
          event.type === 'edit' ? { ...event, edit: await printer.asJson(changeOf(event.edit)) } : event,
        )
      else if (event.type === 'edit') writeAll(1, await printer.asText(changeOf(event.edit)))
      else if (event.type === 'clear') print(`${counted(event.ids.length, 'edit')} left the queue.`)
    }
  }
}

function printQuickfix(selection: Selection, args: Arguments): void {
  const views = new ChangeViews(selection.indexes, selection.marks)
  const entries = [...changesOf(selection, args)].flatMap((change) => views.quickfix(change) ?? [])
  if (args.has('json')) return printJson(entries)
  for (const { filename, lnum, col, text } of entries)
    print(`${spelledOut(filename)}:${lnum}:${col}: ${text}`)
}

function mark(selection: Selection, args: Arguments): void {
  const ids = [...changesOf(selection, args)].flatMap(({ edits }) => edits.map(({ id }) => id))
  const seen = args.has('mark-seen')
  markSeen(ids, seen)
  if (args.has('json')) printJson({ ids, seen })
  else print(`Marked ${counted(ids.length, 'edit')} as ${seen ? 'seen' : 'not seen'}.`)
}

function clear({ indexes, marks, filter, named }: Selection, args: Arguments): void {
  const ids = Array.from(selectEdits(indexes, marks, filter), ({ id }) => id).filter(
    (id) => !named || compareIds(id, named.id) <= 0,
  )
  if (ids[0]) clearQueue(filter.scope, ids[0])
  if (args.has('json')) printJson({ ids })
  else print(`Cleared ${counted(ids.length, 'edit')}. "dailies changes --cleared" still lists them.`)
}

export async function run(args: Arguments): Promise<void> {
  checkFlags(args)
  if (args.has('follow')) return follow(args)
  const selection = await select(args, placeOf(process.cwd()), Date.now())
  if (args.has('clear')) return clear(selection, args)
  if (args.has('mark-seen') || args.has('mark-unseen')) return mark(selection, args)
  if (args.has('quickfix')) return printQuickfix(selection, args)
  await writePaged(
    listing(selection, args),
    args.has('json') || args.has('no-pager') ? undefined : pagerCommand(),
  )
}
