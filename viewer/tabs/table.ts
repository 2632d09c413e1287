// What the centre can show besides the feed. A new tab needs a row here, and its name in the tab bar's words.
import type { Component } from 'solid-js'
import { route } from '../route.ts'
import { totalOf } from '../state/overview.ts'
import { isExport } from '../watcher/mode.ts'

export interface Tab {
  name: 'changes'
  hasContent: () => boolean
  needsWatcher?: true
  load: () => Promise<{ default: Component }>
}

const TABLE: Tab[] = [
  {
    name: 'changes',
    hasContent: () => totalOf('edits') > 0,
    needsWatcher: true,
    load: () => import('../changes/changes-tab.tsx'),
  },
]

const TABS = TABLE.filter(({ needsWatcher }) => !(isExport && needsWatcher))

/** Undefined in the feed. */
export const currentTab = (): Tab | undefined => TABS.find(({ name }) => name === route().tab)

export const shownTabs = (): Tab[] => TABS.filter((tab) => tab.hasContent() || tab === currentTab())
