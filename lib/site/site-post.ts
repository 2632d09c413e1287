import type { Item } from '../../schemas/records.ts'
import { ALL_SCOPE, WAITING_SCOPE, type SitePost } from '../../schemas/site.ts'
import { groupsOf } from '../feed/filing.ts'
import { openQuestions, type Thread } from '../feed/thread.ts'
import { viewOf } from '../feed/view.ts'

export type MediaUrl = (thread: Thread, item: Item) => string

/** The project's scope, then that of the issue or lane, then the session's. */
export function scopePath(projectId: string, post: Parameters<typeof groupsOf>[0]): string[] {
  return [projectId, ...groupsOf(post).map((group) => `${projectId}.${group}`)]
}

export function parseScope(scope: string): { projectId: string; group?: string } | undefined {
  const [, projectId, group] = /^([a-z0-9][a-z0-9-]*)(?:\.([0-9a-f]{16}))?$/.exec(scope) ?? []
  return projectId ? { projectId, group } : undefined
}

export function sitePostOf(thread: Thread, mediaUrl: MediaUrl): SitePost {
  const waiting = openQuestions(thread).length > 0 ? [WAITING_SCOPE] : []
  return {
    ...viewOf(thread),
    items: thread.post.items.map((item) => ({ ...item, url: mediaUrl(thread, item) })),
    scopes: [ALL_SCOPE, ...waiting, ...scopePath(thread.projectId, thread.post)],
  }
}
