// Every key of the page. The help is made from this table.
import { createSignal } from 'solid-js'
import type { PostList } from '../feed/post-list.tsx'
import { toggleSidebar } from '../sidebar/visibility.ts'
import { copyFile } from '../take-out/copy-file.ts'
import { downloadFile, downloadPost } from '../take-out/download.ts'
import { isExport } from '../watcher/mode.ts'
import * as actions from './actions.ts'
import { type Aim, takeAim } from './aim.ts'
import type { Tool } from '../annotate/pointing.ts'
import { sendReview } from '../state/outbox.ts'
import { compareFile, markForComparison } from '../versions/comparing.ts'
import type { HelpWords } from './words.ts'

export const [isHelpOpen, setHelpOpen] = createSignal(false)

interface Press {
  key: string
  /** 1 for the first of a pair of keys, and -1 for the second. */
  by: number
  list: PostList
}

export interface Shortcut {
  name: keyof HelpWords['does']
  group: keyof HelpWords['groups']
  /** Values of `event.key`, so they follow what is printed on the keyboard. */
  keys: string[]
  /** How the help shows them, where that is not one by one. */
  caps?: string[]
  /** Without this, it works in both. */
  only?: 'feed' | 'fullScreen'
  /** Another tab has keys of its own, and of these only the ones so marked. */
  inEveryTab?: true
  /** Whether holding the key down repeats it. */
  repeats?: true
  needsWatcher?: true
  /** Focused elements that have their own use for the key. */
  yieldsTo?: string
  /** Absent for a key that a player or a field listens for itself. */
  run?: (press: Press) => void
}

function aimed(act: (aim: Aim, press: Press) => void): Shortcut['run'] {
  return (press) => {
    const aim = takeAim()
    if (aim) act(aim, press)
  }
}

const pressing = (action: string): Shortcut['run'] => aimed(({ element }) => actions.press(action, element))

const TOOL_KEYS: Record<string, Tool> = { p: 'point', r: 'box', a: 'arrow', w: 'stroke' }

const TABLE: Shortcut[] = [
  {
    name: 'posts',
    group: 'move',
    keys: ['j', 'k'],
    only: 'feed',
    repeats: true,
    run: ({ list, by }) => actions.stepPost(list, by),
  },
  {
    name: 'files',
    group: 'move',
    keys: ['h', 'l'],
    repeats: true,
    run: aimed((aim, { by }) => actions.stepFile(aim, -by)),
  },
  {
    name: 'scopes',
    group: 'move',
    keys: ['[', ']'],
    only: 'feed',
    inEveryTab: true,
    run: ({ by }) => actions.stepScope(-by),
  },
  {
    name: 'tabs',
    group: 'move',
    keys: ['t'],
    only: 'feed',
    inEveryTab: true,
    run: () => actions.press('next-tab', document),
  },
  { name: 'top', group: 'move', keys: ['g'], only: 'feed', run: ({ list }) => actions.goToTop(list) },
  { name: 'search', group: 'move', keys: ['/'], only: 'feed', run: actions.startSearch },
  { name: 'sidebar', group: 'move', keys: ['b'], only: 'feed', inEveryTab: true, run: toggleSidebar },
  { name: 'back', group: 'move', keys: ['Escape'], caps: ['Esc'], run: actions.stepBack },
  { name: 'help', group: 'move', keys: ['?'], inEveryTab: true, run: () => setHelpOpen(true) },

  { name: 'ok', group: 'respond', keys: ['o'], only: 'feed', needsWatcher: true, run: pressing('ok') },
  { name: 'fileNote', group: 'respond', keys: ['c'], needsWatcher: true, run: aimed(actions.noteOnFile) },
  {
    name: 'postNote',
    group: 'respond',
    keys: ['C'],
    only: 'feed',
    needsWatcher: true,
    run: aimed(actions.noteOnPost),
  },
  {
    name: 'pick',
    group: 'respond',
    keys: '123456789'.split(''),
    caps: ['1–9'],
    needsWatcher: true,
    run: aimed((aim, { key }) => actions.pickOption(aim, Number(key))),
  },
  // On an option that was just picked, Enter sends it rather than undoing the pick.
  {
    name: 'send',
    group: 'respond',
    keys: ['Enter'],
    needsWatcher: true,
    yieldsTo: 'a, summary, video, [role=link], button:not(.changed .option-pick[aria-pressed=true])',
    run: aimed(actions.sendOrEnlarge),
  },

  { name: 'hold', group: 'respond', keys: [], caps: ['Ctrl+Enter'], needsWatcher: true },
  { name: 'review', group: 'respond', keys: ['S'], inEveryTab: true, needsWatcher: true, run: sendReview },

  {
    name: 'copy',
    group: 'takeOut',
    keys: ['y'],
    run: aimed(({ post, item }) => item && copyFile(post, item)),
  },
  {
    name: 'copyPath',
    group: 'takeOut',
    keys: ['Y'],
    needsWatcher: true,
    run: aimed(({ post, item }) => item && copyFile(post, item, 'path')),
  },
  { name: 'download', group: 'takeOut', keys: ['d'], run: aimed(({ item }) => item && downloadFile(item)) },
  { name: 'downloadPost', group: 'takeOut', keys: ['D'], run: aimed(({ post }) => downloadPost(post)) },

  { name: 'fullScreen', group: 'look', keys: ['f'], run: aimed(actions.toggleFullScreen) },
  {
    name: 'files',
    group: 'look',
    keys: ['ArrowLeft', 'ArrowRight'],
    caps: ['←', '→'],
    only: 'fullScreen',
    repeats: true,
    yieldsTo: '.stage *',
    run: aimed((aim, { by }) => actions.stepFile(aim, -by)),
  },
  {
    name: 'zoomIn',
    group: 'look',
    keys: ['+', '='],
    caps: ['+'],
    only: 'fullScreen',
    repeats: true,
    run: pressing('zoom-in'),
  },
  {
    name: 'zoomOut',
    group: 'look',
    keys: ['-'],
    caps: ['−'],
    only: 'fullScreen',
    repeats: true,
    run: pressing('zoom-out'),
  },
  {
    name: 'tools',
    group: 'respond',
    keys: Object.keys(TOOL_KEYS),
    only: 'fullScreen',
    needsWatcher: true,
    run: aimed(({ element }, { key }) => actions.press(`tool-${TOOL_KEYS[key]}`, element)),
  },
  {
    name: 'undo',
    group: 'respond',
    keys: ['u'],
    caps: ['u', 'Ctrl+Z'],
    only: 'fullScreen',
    needsWatcher: true,
    run: pressing('undo'),
  },
  {
    name: 'compare',
    group: 'look',
    keys: ['x'],
    run: aimed(({ post, item }) => item && compareFile({ post, item })),
  },
  {
    name: 'mark',
    group: 'look',
    keys: ['X'],
    run: aimed(({ post, item }) => item && markForComparison({ post, item })),
  },
  { name: 'frames', group: 'look', keys: [',', '.'], only: 'fullScreen' },
  { name: 'play', group: 'look', keys: ['k'], only: 'fullScreen' },
  { name: 'range', group: 'look', keys: ['i', 'o'], only: 'fullScreen', needsWatcher: true },
  { name: 'fit', group: 'look', keys: ['0'], only: 'fullScreen', run: pressing('fit') },
  { name: 'actualSize', group: 'look', keys: ['z'], only: 'fullScreen', run: pressing('actual-size') },
]

export const SHORTCUTS: Shortcut[] = TABLE.filter(({ needsWatcher }) => !(isExport && needsWatcher))
