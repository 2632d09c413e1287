import { createSignal, type JSX, Show } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import type { Candidate } from '../compare/candidate.ts'
import { Pictures } from '../compare/layers/pictures.tsx'
import { ModeButtons } from '../compare/mode-buttons.tsx'
import { type Mode, modesOf } from '../compare/modes.ts'
import { both, type Pair, whole } from '../compare/pair.ts'
import { type KeptSide, SIDE_NAMES } from './describe.ts'
import { words } from './words.ts'
import '../compare/comparison.css'
import '../compare/tool-bar.css'

/** Kept from one picture to the next. */
const [mode, setMode] = createSignal<Mode>('sideBySide')

function candidateOf(post: SitePost, side: KeptSide, label: string): Candidate {
  const { url, mime = '' } = side
  return { post, label, item: { ...side, id: url, name: label, entry: '', sha256: '', kind: 'image', mime } }
}

export default function PictureChange(props: {
  sides: Pair<KeptSide | undefined>
  post: SitePost
}): JSX.Element {
  const [failed, setFailed] = createSignal(false)
  const candidates = both((side) => {
    const kept = props.sides[side]
    return kept && candidateOf(props.post, kept, words.sides[SIDE_NAMES[side]])
  })
  const [pair, alone] = [whole(candidates), candidates[1] ?? candidates[0]]
  return (
    <Show when={!failed()} fallback={<p class="edit-explanation">{words.explains.undrawable}</p>}>
      <div class="picture-change">
        {pair ? (
          <>
            <ModeButtons modes={modesOf('pictures')} mode={mode()} onMode={setMode} />
            <Pictures pair={pair} mode={mode()} onFailure={() => setFailed(true)} />
          </>
        ) : (
          <img src={alone?.item.url} alt={alone?.label} onError={() => setFailed(true)} />
        )}
      </div>
    </Show>
  )
}
