import { createMemo, createSignal, type JSX, Show } from 'solid-js'
import type { Candidate } from './candidate.ts'
import { both, type Pair, type PairView } from './pair.ts'
import { Pictures } from './layers/pictures.tsx'
import { Models } from './model/models.tsx'
import { type Family, familyOf, type Mode, modesOf } from './modes.ts'
import { Motion } from './motion/motion.tsx'
import { SideBySide } from './side-by-side.tsx'
import { Sounds } from './sound/sounds.tsx'
import { Texts } from './text/texts.tsx'
import './comparison.css'
import './tool-bar.css'

const VIEWS: Record<Family, PairView> = {
  pictures: Pictures,
  motion: Motion,
  sounds: Sounds,
  models: Models,
  texts: Texts,
  mixed: SideBySide,
}

interface Compared {
  modes: () => Mode[]
  mode: () => Mode
  setMode: (mode: Mode) => void
  Body: () => JSX.Element
}

/** Two files in the view that suits them, which starts in the `usual` mode if it has that one. */
export function createCompared(pair: () => Pair<Candidate>, usual: Mode): Compared {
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
    const preferred = wanted() ?? (pair()[0].item.kind === 'text' ? 'difference' : usual)
    return modesOf(family()).includes(preferred) ? preferred : 'sideBySide'
  })

  const Body = (): JSX.Element => (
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
  )
  return { modes: () => modesOf(family()), mode, setMode: setWanted, Body }
}
