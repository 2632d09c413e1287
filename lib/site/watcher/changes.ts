// Follows the store's refs, and tells the tabs what each commit touched.
import { once } from 'node:events'
import { dirname } from 'node:path'
import { watch, type FSWatcher } from 'chokidar'
import { idsOfKind } from '../../../schemas/ids.ts'
import { log } from '../../config/log.ts'
import { storePath } from '../../config/paths.ts'
import { makeFolder } from '../../config/private-files.ts'
import { openFeed } from '../../feed/queries.ts'
import { readThreads } from '../../feed/thread.ts'
import { commitReceipts } from '../../handoff/commit-receipts.ts'
import { handoversPath } from '../../handoff/receipts.ts'
import { queuePath } from '../../sessions/edits/queue.ts'
import { newsFolder } from '../../sessions/kept/findings.ts'
import { HistoryRewritten, recordsAdded } from '../../store/difference.ts'
import { isOwnRef, sameTips, tipsByProject, type Tips } from '../../store/refs.ts'
import { namedAuthors, trustPath } from '../../store/trust.ts'
import type { SiteData } from '../site-data.ts'
import { ClaimFollower } from './claim-follower.ts'
import { EditFollower } from './edit-follower.ts'
import { Serial } from './serial.ts'
import { ringOwnersAgainSoon } from './second-ring.ts'
import type { Tabs } from './tabs.ts'

/** Past this many posts at once, tabs load the data files again. */
const MAX_PUSHED_POSTS = 200
/** chokidar reports one change in 50 ms for each path, and none while `git gc` replaces a folder. */
const LOOK_AGAIN_MS = 75
const SAFETY_LOOK_MS = 2000
/** The sidebar's counts can wait until the post has been painted. */
const OVERVIEW_DELAY_MS = 100

/** Undefined when too much changed to list. */
async function touchedPosts(before: Tips, after: Tips): Promise<string[] | undefined> {
  const posts = new Set<string>()
  try {
    for await (const batch of recordsAdded(before, after)) {
      for (const { decoded } of batch)
        if (decoded.status === 'read') posts.add(decoded.record.about ?? decoded.record.id)
      if (posts.size > MAX_PUSHED_POSTS) return undefined
    }
    return [...posts]
  } catch (error) {
    if (error instanceof HistoryRewritten) return undefined
    throw error
  }
}

export class Changes {
  private readonly known = tipsByProject()
  private readonly looks = new Serial('following the store')
  private readonly upkeep = new Serial('updating the sidebar or committing receipts')
  private readonly safety = setInterval(() => this.look(), SAFETY_LOOK_MS)
  private readonly data: SiteData
  private readonly tabs: Tabs
  private readonly onCommit: (isOurs: boolean) => void
  private readonly files: FSWatcher
  private readonly edits: EditFollower
  private readonly claims: ClaimFollower
  private trusted = namedAuthors().join('\n')
  private lookQueued = false
  private lookAgain?: NodeJS.Timeout
  private overviewDue?: NodeJS.Timeout

  constructor(data: SiteData, tabs: Tabs, onCommit: (isOurs: boolean) => void) {
    this.data = data
    this.tabs = tabs
    this.onCommit = onCommit
    this.claims = new ClaimFollower(data.claims, () => {
      tabs.tell({ type: 'claims' })
      this.updateSidebar()
    })
    this.edits = new EditFollower(data.edits, this.claims, tabs, () => this.updateSidebar())
    const folders = [handoversPath(), dirname(trustPath()), newsFolder()]
    for (const folder of [...folders, queuePath('seen'), queuePath('cleared')]) makeFolder(folder)
    const ignored = (path: string): boolean => /\.lock$|\/tmp_obj_[^/]*$/.test(path)
    this.files = watch([storePath('refs'), ...folders, queuePath()], {
      ignoreInitial: true,
      ignored,
      atomic: false,
    })
    this.files.on('error', (error) => log('watching the store', error))
    // Raw events come before chokidar's throttle, so a burst is not held back.
    this.files
      .on('raw', (_event, path) => ignored(`/${path}`) || this.notice())
      .on('all', () => this.notice())
  }

  async ready(): Promise<void> {
    await once(this.files, 'ready').catch(() => {})
    this.look()
  }

  async close(): Promise<void> {
    await this.files.close()
    clearInterval(this.safety)
    clearTimeout(this.lookAgain)
    await this.looks.idle()
    await this.edits.idle()
    await this.claims.close()
    clearTimeout(this.overviewDue)
    await this.upkeep.idle()
  }

  private notice(): void {
    this.look()
    clearTimeout(this.lookAgain)
    this.lookAgain = setTimeout(() => this.look(), LOOK_AGAIN_MS)
  }

  private look(): void {
    this.edits.look()
    this.claims.look()
    if (this.lookQueued) return
    this.lookQueued = true
    this.looks.run(async () => {
      this.lookQueued = false
      const now = tipsByProject()
      await this.followTrust([...now.keys()])
      for (const projectId of new Set([...this.known.keys(), ...now.keys()])) {
        await this.follow(projectId, now.get(projectId) ?? {}).catch((error: unknown) =>
          log(`following ${projectId}`, error),
        )
      }
      this.upkeep.run(commitReceipts)
    })
  }

  /** Whom the user trusts decides which questions are open, and how notes are marked. */
  private async followTrust(projects: readonly string[]): Promise<void> {
    const trusted = namedAuthors().join('\n')
    if (trusted === this.trusted) return
    this.trusted = trusted
    this.claims.judgeSoon()
    for (const projectId of projects) await this.data.update(projectId)
    this.tabs.tell({ type: 'reset' })
  }

  private async follow(projectId: string, tips: Tips): Promise<void> {
    const before = this.known.get(projectId) ?? {}
    if (sameTips(before, tips)) return
    this.onCommit(Object.keys(tips).some((ref) => isOwnRef(ref) && tips[ref] !== before[ref]))
    const posts = await touchedPosts(before, tips)
    const index = await openFeed(projectId)
    const threads = posts && readThreads(index, posts)
    this.known.set(projectId, tips)
    if (this.tabs.count > 0)
      for (const post of await this.data.posts(threads ?? [])) this.tabs.tell({ type: 'post', post })
    if (idsOfKind(posts ?? [], 'issue').length > 0) {
      this.data.issueTitles.forget()
      this.tabs.tell({ type: 'issues' })
    }
    ringOwnersAgainSoon(threads ?? [])
    this.upkeep.run(async () => {
      await this.data.update(projectId, threads)
      if (!threads) this.tabs.tell({ type: 'reset' })
    })
    this.updateSidebar()
  }

  private updateSidebar(): void {
    this.overviewDue ??= setTimeout(() => this.sendOverview(), OVERVIEW_DELAY_MS)
  }

  private sendOverview(): void {
    this.overviewDue = undefined
    this.upkeep.run(async () => {
      if (this.tabs.count > 0) this.tabs.tell({ type: 'overview', overview: await this.data.overview() })
    })
  }
}
