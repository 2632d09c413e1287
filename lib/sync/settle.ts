// Makes the store agree with its tombstones, takes in what was fetched, and passes new feedback on. It works from
// the refs alone, so it is also how a run that was killed, or a plain `git fetch`, is finished.
import { removingPath, SWEEP_OWED } from '../config/errands.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile, replaceFile, touch } from '../config/private-files.ts'
import { History, isEmptied, readCommits, type Commit } from '../store/commits.ts'
import { isAncestor } from '../store/git.ts'
import type { HeadStart } from '../store/reachable.ts'
import { isOwnRef, groupByProject, sameTips, tipsUnder, type Tips } from '../store/refs.ts'
import { isTombstone } from '../store/rewrite/doomed.ts'
import { declinedRemovals, trustedAuthors } from '../store/trust.ts'
import type { Purged } from './purge.ts'
import { ALL_ROOTS, INCOMING_ROOT, settledRefOf } from './ref-names.ts'
import { dropStrayRefs } from './stray-refs.ts'
import type { Verdict } from './verdict.ts'

/** What was found the last time, so that only newer commits are looked at. */
interface Checked {
  tips: Tips
  trust: string
  named: Verdict['named']
}

const checkedPath = (project: string): string => statePath('checked', project)
const NOTHING_CHECKED: Checked = { tips: {}, trust: '', named: { removed: [], pruned: [] } }

const lastChecked = (project: string): Checked => readJson<Checked>(checkedPath(project)) ?? NOTHING_CHECKED

/** What has come from elsewhere since the last time. */
function unchecked(project: string, tips: Tips): [ref: string, tip: string][] {
  const own = Object.entries(tips).flatMap(([ref, tip]) => (isOwnRef(ref) ? tip : []))
  const known = new Set([...own, ...Object.values(lastChecked(project).tips)])
  return Object.entries(tips).filter(([, tip]) => !known.has(tip))
}

function callsForPurge(fresh: readonly Commit[], { named, trust }: Checked, trustNow: string): boolean {
  const [removed, pruned] = [new Set(named.removed), new Set(named.pruned)]
  if (trust !== trustNow && removed.size + pruned.size > 0) return true
  return fresh.some((commit) => {
    const { record = '', about = '' } = commit
    return (
      isTombstone(record) ||
      pruned.has(record) ||
      ((removed.has(record) || removed.has(about)) && !isEmptied(commit))
    )
  })
}

async function wasRewrittenByHand(before: Tips, now: Tips): Promise<boolean> {
  for (const [ref, earlier] of Object.entries(before)) {
    const tip = now[ref]
    // Git fails when the earlier commit has been collected since.
    if (tip && !(await isAncestor(earlier, tip).catch(() => false))) return true
  }
  return false
}

/** Undefined once there is nothing to purge. Otherwise it must look again. */
async function settleProject(project: string, tips: Tips, trust: string): Promise<Purged | undefined> {
  const checked = lastChecked(project)
  if (sameTips(checked.tips, tips) && checked.trust === trust) return undefined
  const known = Object.values(checked.tips)
  const unknown = Object.entries(tips).filter(([, tip]) => !known.includes(tip))
  const fresh = await readCommits(
    unknown.map(([, tip]) => tip),
    known,
  )
  let [named, clean] = [checked.named, tips]
  let purged: Purged | undefined
  if (callsForPurge(fresh, checked, trust)) {
    const { purge, resumePurge } = await import('./purge.ts')
    // No ref may hold what a new tombstone names, and the disk still might: after a plain `git fetch`, or one that was cut off.
    if (known.length > 0 && fresh.some(({ record }) => isTombstone(record))) {
      touch(removingPath(SWEEP_OWED))
      if (await wasRewrittenByHand(checked.tips, tips)) await resumePurge()
    }
    const history = new History().add(fresh).add(await readCommits(known))
    for (let read = tips; !(purged = await purge(project, read, history));) {
      const earlier = Object.values(read)
      read = groupByProject(tipsUnder(...ALL_ROOTS)).get(project) ?? {}
      history.add(await readCommits(Object.values(read), earlier))
    }
    ;({ named, clean } = purged)
  }

  const fetched = Object.entries(clean).filter(([ref]) => !isOwnRef(ref))
  const ownTips = Object.entries(clean).flatMap(([ref, tip]) => (isOwnRef(ref) ? [tip] : []))
  const isNews = ([ref, tip]: [string, string]): boolean =>
    ref.startsWith(`${INCOMING_ROOT}/`) ||
    (checked.tips[ref] !== tip && !known.includes(tip) && !ownTips.includes(tip))
  if (fetched.some(isNews) || (fetched.length > 0 && checked.trust !== trust))
    await (await import('./take-in.ts')).takeIn(project, clean)
  // An incoming ref comes after the one that it replaces.
  const settled = Object.entries(clean).toSorted(
    ([a], [b]) => Number(a !== settledRefOf(a)) - Number(b !== settledRefOf(b)),
  )
  const now: Checked = {
    tips: Object.fromEntries(settled.map(([ref, tip]) => [settledRefOf(ref), tip])),
    trust,
    named,
  }
  replaceFile(checkedPath(project), JSON.stringify(now))
  return purged
}

/** Under the store's lock. It gives the fetched refs that were passed over, since they hold no commit. */
export async function settle(): Promise<string[]> {
  const projects = [...groupByProject(tipsUnder(...ALL_ROOTS))]
  const strays = await dropStrayRefs(projects.flatMap(([project, tips]) => unchecked(project, tips)))
  if (listFolder(removingPath()).includes(SWEEP_OWED)) await (await import('./purge.ts')).resumePurge()
  const trust = [...trustedAuthors(), ...declinedRemovals()].toSorted().join('\n')
  let flags: string[] = []
  for (let again = true; again;) {
    again = false
    flags = listFolder(removingPath())
    const headStarts: HeadStart[] = []
    for (const [project, tips] of groupByProject(tipsUnder(...ALL_ROOTS))) {
      const purged = await settleProject(project, tips, trust)
      again ||= purged !== undefined
      headStarts.push(...(purged?.headStarts ?? []))
    }
    if (!listFolder(removingPath()).includes(SWEEP_OWED)) continue
    await (await import('../store/sweep.ts')).sweep(headStarts)
    removeFile(removingPath(SWEEP_OWED))
    // The sweep has waited for writers, one of whom may have left a note on what was removed.
    again = true
  }
  for (const flag of flags) removeFile(removingPath(flag))
  return strays
}
