import { createMemo, createSignal, type JSX, Show } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { asModal } from '../controls/modal.ts'
import { lifetime } from '../media/lifetime.ts'
import type { Candidate } from './candidate.ts'
import { Choosers } from './choosers.tsx'
import { Pictures } from './layers/pictures.tsx'
import { Legend } from './legend.tsx'
import { ModeButtons } from './mode-buttons.tsx'
import { Models } from './model/models.tsx'
import { type Family, familyOf, type Mode, modesOf } from './modes.ts'
import { Motion } from './motion/motion.tsx'
import { both, type Pair, type PairView } from './pair.ts'
import { Picks } from './picks.tsx'
import { createShortcuts, ShortcutsContext } from './shortcuts.ts'
import { SideBySide } from './side-by-side.tsx'
import { Sounds } from './sound/sounds.tsx'
import { Texts } from './text/texts.tsx'
import { words } from './words.ts'
import './comparison.css'
import './tool-bar.css'

interface ComparisonProps {
  candidates: Candidate[]
  first: number
  second: number
  onChoose(first: number, second: number): void
  onClose(): void
}

const VIEWS: Record<Family, PairView> = {
  pictures: Pictures,
  motion: Motion,
  sounds: Sounds,
  models: Models,
  texts: Texts,
  mixed: SideBySide,
}

export default function Comparison(props: ComparisonProps): JSX.Element {
  let dialog!: HTMLDialogElement
  const shortcuts = createShortcuts()
  const chosen = (): Pair<number> => [props.first, props.second]
  const pair = createMemo(() => both((side) => props.candidates[chosen()[side]] as Candidate))
  // A live update makes new candidates of the same files, which must not load again.
  const files = both((side) =>
    createMemo(() => pair()[side], undefined, {
      equals: (was, now) => was.item.id === now.item.id && was.label === now.label,
    }),
  )
  const [failed, setFailed] = createSignal<string[]>([])
  const family = createMemo(() =>
    pair().some(({ item }) => failed().includes(item.id))
      ? 'mixed'
      : familyOf(pair()[0].item.kind, pair()[1].item.kind),
  )
  const [wanted, setWanted] = createSignal<Mode>()
  const mode = createMemo((): Mode => {
    const preferred = wanted() ?? (pair()[0].item.kind === 'text' ? 'difference' : 'sideBySide')
    return modesOf(family()).includes(preferred) ? preferred : 'sideBySide'
  })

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
          <ModeButtons modes={modesOf(family())} mode={mode()} onMode={setWanted} />
          <Picks
            candidates={props.candidates}
            pair={pair()}
            onPicked={() => dialog.focus()}
            onSent={() => dialog.close()}
          />
          <IconButton icon="close" label={words.close} onClick={() => dialog.close()} />
        </header>
        <div class="compare-body">
          {/* `Dynamic` would add its tables of HTML and SVG names to the first paint's script. */}
          <Show when={VIEWS[family()]} keyed>
            {(View) => (
              <View
                pair={both((side) => files[side]())}
                mode={mode()}
                onFailure={({ item }: Candidate) => setFailed((others) => [...others, item.id])}
              />
            )}
          </Show>
        </div>
        <Legend shortcuts={shortcuts.active()} />
      </ShortcutsContext.Provider>
    </dialog>
  )
}
