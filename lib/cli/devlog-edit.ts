import { currentSession } from '../config/settings.ts'
import { findSides, type FoundSides, type NamedFile } from '../devlog/entry-files.ts'
import { correctEntry } from '../devlog/write-entry.ts'
import type { Thread } from '../feed/thread.ts'
import { withoutHash } from '../project/issue-key.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { entryOf, namedSides, sectionsOf, typedSides, writer } from './devlog-input.ts'
import { reportEntry } from './devlog-report.ts'
import { frameRate } from './drafts.ts'

/** Undefined when no flag is about files. A side that none is about stays. */
async function sidesAfter(args: Arguments, thread: Thread, root: string): Promise<FoundSides | undefined> {
  const typed = typedSides(args, 1)
  if (typed.others.length > 0) throw args.misuse('A file goes after --before or --after')
  const isChanged = (side: string): boolean => args.has(side) || args.has(`no-${side}`)
  if (!isChanged('before') && !isChanged('after')) return undefined
  const named = await namedSides(typed, thread.projectId)
  const { items, devlog: { before = [], after = [] } = {} } = thread.post
  const kept = (ids: readonly string[]): NamedFile[] =>
    ids.flatMap((id) => items.filter((item) => item.id === id).map((item) => ({ thread, item })))
  const sides = {
    before: isChanged('before') ? named.before : kept(before),
    after: isChanged('after') ? named.after : kept(after),
    others: kept(items.map(({ id }) => id).filter((id) => !before.includes(id) && !after.includes(id))),
  }
  return findSides(sides, root, frameRate(args))
}

export async function run(args: Arguments): Promise<void> {
  const thread = await entryOf(args)
  const { root } = placeOf(process.cwd())
  const [sections, issue] = [sectionsOf(args), args.get('issue')]
  const sides = await sidesAfter(args, thread, root)
  const change = {
    title: args.get('title')?.trim(),
    issue: issue && withoutHash(issue),
    sections: Object.keys(sections).length > 0 ? sections : undefined,
    sides,
    reason: args.get('reason') ?? '',
    by: writer(),
    fromSession: currentSession(),
  }
  await correctEntry(thread, change, root)
  await reportEntry(
    { verb: 'Corrected', projectId: thread.projectId, id: thread.post.id, leftOut: sides?.leftOut },
    args,
  )
}
