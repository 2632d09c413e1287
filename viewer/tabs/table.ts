// What the centre can show besides the feed. A new tab needs a row here, and its name in the tab bar's words.
import type { Component } from 'solid-js'
import type { FeedLook } from '../feed/look.ts'
import { route } from '../route.ts'
import { totalOf } from '../state/overview.ts'
import { isExport } from '../watcher/mode.ts'

export interface Tab {
  name: 'changes' | 'claims' | 'devlog'
  hasContent: () => boolean
  needsWatcher?: true
  /** For a tab that takes the feed's place. */
  load?: () => Promise<{ default: Component }>
  /** For one that is a feed itself, with the same paging, search and keys. */
  loadLook?: () => Promise<{ default: FeedLook }>
}

const TABLE: Tab[] = [
  {
    name: 'changes',
    hasContent: () => totalOf('edits') > 0,
    needsWatcher: true,
    load: () => import('../changes/changes-tab.tsx'),
  },
  {
    name: 'claims',
    hasContent: () => totalOf('claims') > 0,
    needsWatcher: true,
    load: () => import('../claims/claims-tab.tsx'),
  },
  {
    name: 'devlog',
    hasContent: () => totalOf('entries') > 0,
    loadLook: () => import('../devlog/devlog-look.ts'),
  },
]

const TABS = TABLE.filter(({ needsWatcher }) => !(isExport && needsWatcher))

/** Undefined in the feed. */
export const currentTab = (): Tab | undefined => TABS.find(({ name }) => name === route().tab)

export const showsFeed = (): boolean => !currentTab()?.load

export const shownTabs = (): Tab[] => TABS.filter((tab) => tab.hasContent() || tab === currentTab())
