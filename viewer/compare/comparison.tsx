import { createMemo, type JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { asModal } from '../controls/modal.ts'
import { lifetime } from '../media/lifetime.ts'
import type { Candidate } from './candidate.ts'
import { Choosers } from './choosers.tsx'
import { createCompared } from './compared.tsx'
import { Legend } from './legend.tsx'
import { ModeButtons } from './mode-buttons.tsx'
import { both, type Pair } from './pair.ts'
import { Picks } from './picks.tsx'
import { createShortcuts, ShortcutsContext } from './shortcuts.ts'
import { words } from './words.ts'

interface ComparisonProps {
  candidates: Candidate[]
  first: number
  second: number
  onChoose(first: number, second: number): void
  onClose(): void
}

export default function Comparison(props: ComparisonProps): JSX.Element {
  let dialog!: HTMLDialogElement
  const shortcuts = createShortcuts()
  const chosen = (): Pair<number> => [props.first, props.second]
  const pair = createMemo(() => both((side) => props.candidates[chosen()[side]] as Candidate))
  const { modes, mode, setMode, Body } = createCompared(pair, 'sideBySide')

  function handleKey(event: KeyboardEvent): void {
    event.stopImmediatePropagation()
    shortcuts.handle(event)
  }

  // When the focused control goes away, keys arrive at the body.
  addEventListener('keydown', (event) => dialog.contains(event.target as Node) || handleKey(event), {
    capture: true,
    signal: lifetime(),
  })

  const modal = asModal(() => props.onClose())

  return (
    <dialog
      ref={(element) => modal((dialog = element))}
      class="comparison"
      aria-label={words.title}
      tabIndex={-1}
      onKeyDown={handleKey}
      // A clicked button would otherwise keep Space and Enter for itself.
      onClick={({ detail, target }) => detail > 0 && target.closest('button') && dialog.focus()}
    >
      <ShortcutsContext.Provider value={shortcuts}>
        <header>
          <Choosers
            candidates={props.candidates}
            chosen={chosen()}
            onChoose={(first, second) => props.onChoose(first, second)}
          />
          <ModeButtons modes={modes()} mode={mode()} onMode={setMode} />
          <Picks
            candidates={props.candidates}
            pair={pair()}
            onPicked={() => dialog.focus()}
            onSent={() => dialog.close()}
          />
          <IconButton icon="close" label={words.close} onClick={() => dialog.close()} />
        </header>
        <Body />
        <Legend shortcuts={shortcuts.active()} />
      </ShortcutsContext.Provider>
    </dialog>
  )
}
