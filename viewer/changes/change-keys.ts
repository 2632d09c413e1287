import { useTabKeys } from '../tabs/keys.ts'
import type { PaneControls } from './edit-pane.tsx'
import { togglePreference } from './preferences.ts'
import type { Queue } from './queue.ts'
import type { TextControls } from './text-change.tsx'
import { words } from './words.ts'

export function useChangeKeys(queue: Queue, pane: () => PaneControls | undefined): void {
  /** Moving within an edit is reading it, so a newer one must not take its place. */
  function text(): TextControls | undefined {
    queue.follow(false)
    return pane()?.text()
  }

  function stepLineOrRow(by: number, { shiftKey, target }: KeyboardEvent): void {
    if (target instanceof Element && target.matches('[role=listbox]')) queue.step(by)
    else text()?.step(by, shiftKey)
  }

  const { keys: does } = words
  useTabKeys(words.title, [
    { does: does.edits, keys: ['j', 'k'], repeats: true, run: queue.step },
    { does: does.hunks, keys: ['n', 'N'], repeats: true, run: (by) => text()?.goToChange(by) },
    { does: does.follow, keys: ['f', 'p'], run: () => queue.follow(!queue.isFollowing()) },
    { does: does.newest, keys: ['g'], run: () => queue.follow(true) },
    {
      does: does.lines,
      keys: ['ArrowDown', 'ArrowUp'],
      caps: ['↓', '↑'],
      repeats: true,
      yieldsTo: '.picture-change *',
      run: stepLineOrRow,
    },
    {
      does: does.side,
      keys: ['ArrowLeft', 'ArrowRight'],
      caps: ['←', '→'],
      yieldsTo: '.picture-change *',
      run: (by) => text()?.switchSide(by > 0 ? 0 : 1),
    },
    { does: does.note, keys: ['c'], run: () => pane()?.note() },
    { does: does.leave, keys: ['Escape'], caps: ['Esc'], run: () => pane()?.text()?.drop() },
    { does: words.editor, keys: ['e'], run: () => pane()?.openInEditor() },
    { does: does.seen, keys: ['m'], run: () => queue.current() && queue.markSeen(queue.current()) },
    { does: words.allSeen, keys: ['M'], run: () => queue.markSeen() },
    { does: words.clear, keys: ['X'], run: queue.clear },
    { does: does.byFile, keys: ['a'], run: () => togglePreference('byFile') },
    { does: does.split, keys: ['v'], run: () => togglePreference('split') },
  ])
}
