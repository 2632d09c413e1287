// Fetched refs that have been checked become readable, and their feedback is routed.
import { openFeed } from '../feed/queries.ts'
import { reconcile } from '../handoff/routing.ts'
import { isAncestor, updateRefs } from '../store/git.ts'
import type { Tips } from '../store/refs.ts'
import { followAliases } from './join.ts'
import { Ledger } from './ledger.ts'
import { settledRefOf, sharedRefOf } from './ref-names.ts'

export async function takeIn(project: string, tips: Tips): Promise<void> {
  const moves = Object.entries(tips).filter(([ref]) => settledRefOf(ref) !== ref)
  const commands: string[] = []
  for (const [incoming, tip] of moves) {
    const ref = settledRefOf(incoming)
    const earlier = tips[ref]
    // Only a tombstone takes a record away. If the remote's history was changed in any other way, ours stays too.
    if (earlier && !(sharedRefOf(ref) in tips) && !(await isAncestor(earlier, tip)))
      commands.push(`update ${ref}-was-${earlier.slice(0, 8)} ${earlier}`)
    commands.push(`update ${ref} ${tip}`, `delete ${incoming}`)
  }
  await updateRefs(commands)
  const ledger = new Ledger()
  for (const [incoming, tip] of moves) ledger.forget(settledRefOf(incoming), tip)
  const index = await openFeed(project)
  reconcile(index)
  followAliases(index)
}
