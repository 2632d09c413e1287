// Follows the sessions refs and the queue's marks. It has its own turn, so that no post waits behind an edit.
import { statSync } from 'node:fs'
import { log } from '../../config/log.ts'
import { listFolder } from '../../config/private-files.ts'
import { queuePath } from '../../sessions/edits/queue.ts'
import { HistoryRewritten, recordsAdded } from '../../store/difference.ts'
import { sameTips, SESSIONS, tipsByProject, type Tips } from '../../store/refs.ts'
import type { EditData } from '../edits/edit-data.ts'
import { rememberEdit } from '../edits/stored-edits.ts'
import type { ClaimFollower } from './claim-follower.ts'
import { Serial } from './serial.ts'
import type { Tabs } from './tabs.ts'

/** Differs whenever a mark does, whoever made it. */
function marksStamp(): string {
  const paths = ['seen', 'cleared'].flatMap((folder) =>
    listFolder(queuePath(folder)).map((name) => queuePath(folder, name)),
  )
  const stats = paths.map((path) => statSync(path, { throwIfNoEntry: false }))
  return stats.map((file) => `${file?.ino} ${file?.size} ${file?.mtimeMs}`).join()
}

export class EditFollower {
  private readonly known = tipsByProject(SESSIONS)
  private readonly looks = new Serial('following edits')
  private readonly edits: EditData
  private readonly tabs: Tabs
  private readonly onEdits: () => void
  private readonly claims: ClaimFollower
  private marks = marksStamp()
  private lookQueued = false

  constructor(edits: EditData, claims: ClaimFollower, tabs: Tabs, onEdits: () => void) {
    this.edits = edits
    this.claims = claims
    this.tabs = tabs
    this.onEdits = onEdits
    for (const projectId of this.known.keys()) this.looks.run(() => edits.reread(projectId))
    edits.loaded = this.looks.idle()
    // A tab that came meanwhile has a sidebar and posts that lack the edits.
    if (this.known.size > 0) this.looks.run(async () => tabs.tell({ type: 'reset' }))
  }

  idle(): Promise<void> {
    return this.looks.idle()
  }

  look(): void {
    if (this.lookQueued) return
    this.lookQueued = true
    this.looks.run(async () => {
      this.lookQueued = false
      const now = tipsByProject(SESSIONS)
      for (const projectId of new Set([...this.known.keys(), ...now.keys()])) {
        await this.follow(projectId, now.get(projectId) ?? {}).catch((error: unknown) =>
          log(`following the edits of ${projectId}`, error),
        )
      }
      const marks = marksStamp()
      if (marks !== this.marks) this.tabs.tell({ type: 'edits' })
      this.marks = marks
    })
  }

  private async follow(projectId: string, tips: Tips): Promise<void> {
    const before = this.known.get(projectId) ?? {}
    if (sameTips(before, tips)) return
    try {
      await this.takeIn(projectId, before, tips)
    } catch (error) {
      if (!(error instanceof HistoryRewritten)) throw error
      await this.edits.reread(projectId)
      this.claims.startOver()
      this.tabs.tell({ type: 'reset' })
    }
    this.known.set(projectId, tips)
  }

  private async takeIn(projectId: string, before: Tips, after: Tips): Promise<void> {
    let hasEdits = false
    for await (const batch of recordsAdded(before, after)) {
      for (const { decoded, tree, fetched } of batch) {
        if (decoded.status === 'read' && decoded.record.kind === 'transcript') this.claims.judgeSoon()
        if (decoded.status !== 'read' || decoded.record.kind !== 'edit') continue
        this.edits.catalog.add(projectId, decoded.record.id, decoded.record)
        // The index decides between a fetched record and one of ours with the same id.
        if (!fetched) rememberEdit({ projectId, edit: decoded.record, tree })
        hasEdits = true
      }
    }
    if (!hasEdits) return
    this.tabs.tell({ type: 'edits' })
    this.onEdits()
  }
}
