import { jsonText } from '../config/output.ts'
import { abbreviate } from '../feed/find.ts'
import { HISTORY } from '../feed/history-rows.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { patchLines, statLines } from '../history/change-lines.ts'
import { entryJson } from '../history/entry-json.ts'
import { headerLines, summaryLine, wordLines } from '../history/entry-lines.ts'
import { paragraphsOf, subjectOf } from '../history/describe.ts'
import type { Entry } from '../history/entry.ts'
import type { FileChange } from '../history/file-changes.ts'
import type { Filter } from '../history/filter.ts'
import { render, type Line } from '../history/styled.ts'
import { placeOf, type Place } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { selectEntries, type Selection } from './log-selection.ts'
import { sayNothingListed } from './nothing-listed.ts'
import { pagerCommand, wantsColour, writePaged } from './pager.ts'

const BLANK: Line = []

async function changesOf(entry: Entry, filter: Filter, args: Arguments): Promise<FileChange[] | undefined> {
  if (entry.record.kind !== 'post' || !(args.has('stat') || args.has('patch'))) return undefined
  const { fileChanges } = await import('../history/file-changes.ts')
  return fileChanges(entry.thread, filter)
}

async function* asJson({ entries, filter }: Selection, args: Arguments): AsyncGenerator<string> {
  let before = '['
  for (const entry of entries) {
    const changes = (await changesOf(entry, filter, args))?.map((change) => ({
      ...change,
      patch: args.has('patch') ? change.patch?.join('\n') : undefined,
    }))
    yield before + jsonText({ ...entryJson(entry), changes })
    before = ','
  }
  yield before === '[' ? '[]\n' : ']\n'
}

async function* asText(
  selection: Selection,
  args: Arguments,
  here: Place,
  inColour: boolean,
): AsyncGenerator<string> {
  const { entries, filter, indexes } = selection
  const [oneline, stat, patch] = [args.has('oneline'), args.has('stat'), args.has('patch')]
  // An id is looked for in this project first, so only another project's must differ from every one.
  const leavesProject = indexes.some(({ project }) => project !== here.projectId)
  const rivals = oneline && leavesProject ? await openAllFeeds() : indexes
  const summary = (entry: Entry): Line[] => [
    summaryLine(entry, abbreviate(entry.record.id, rivals), args.has('all')),
    ...(patch && paragraphsOf(entry).join() !== subjectOf(entry) ? wordLines(entry) : []),
  ]
  const gap = oneline ? [] : [BLANK]
  let between: Line[] = []
  let isEmpty = true
  for (const entry of entries) {
    const changes = (await changesOf(entry, filter, args)) ?? []
    const lines = [
      between,
      oneline ? summary(entry) : [...headerLines(entry), BLANK, ...wordLines(entry)],
      stat && changes.length > 0 ? [...gap, ...statLines(changes)] : [],
      patch && changes.length > 0 ? [...gap, ...changes.flatMap(patchLines)] : [],
    ]
    yield render(lines.flat(), inColour)
    between = gap
    isEmpty = false
  }
  if (isEmpty) sayNothingListed(args, 'Nothing matches.')
}

export async function run(args: Arguments): Promise<void> {
  const here = placeOf(process.cwd())
  const inColour = wantsColour(args)
  const selection = await selectEntries(args, here)
  if (args.has('json')) return writePaged(asJson(selection, args), undefined)
  if (selection.indexes.every((index) => index.days(HISTORY).length === 0)) {
    return sayNothingListed(
      args,
      args.has('all')
        ? 'Nothing has been shown yet.'
        : 'Nothing has been shown in this project. --all has the others.',
    )
  }
  await writePaged(asText(selection, args, here, inColour), args.has('no-pager') ? undefined : pagerCommand())
}
