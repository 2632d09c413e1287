import { Index, type JSX, Show } from 'solid-js'
import { isExport } from '../watcher/mode.ts'
import type { Candidate } from './candidate.ts'
import type { Pair } from './pair.ts'
import { useShortcuts } from './shortcuts.ts'
import { words } from './words.ts'

type Pick = NonNullable<Candidate['pick']>

const LETTERS = 'ABCDEFGHI'

interface PicksProps {
  candidates: Candidate[]
  pair: Pair<Candidate>
  onPicked: () => void
  onSent: () => void
}

/** Answers the question whose options are being compared. */
export function Picks(props: PicksProps): JSX.Element {
  /** One for each option, which may have several files. Of a post's questions, only the one on show is answered. */
  function options(): Pick[] {
    const picks = isExport ? [] : [...props.candidates, ...props.pair].flatMap(({ pick }) => pick ?? [])
    const ofQuestion = picks.filter(({ question }) => question === picks.at(-1)?.question)
    return [...new Map(ofQuestion.map((pick) => [pick.key, pick])).values()]
  }
  const picked = (): Pick | undefined => options().find((pick) => pick.picked())
  const digitOf = ({ key }: Pick): number => LETTERS.indexOf(key) + 1
  const isOnShow = ({ key }: Pick): boolean => props.pair.some(({ pick }) => pick?.key === key)

  function send(): void {
    picked()?.send()
    props.onSent()
  }

  useShortcuts(() => [
    ...options()
      .filter(digitOf)
      .map((pick) => ({
        keys: {
          [digitOf(pick)]: (): void => {
            pick.toggle()
            props.onPicked()
          },
        },
      })),
    picked() && { keys: { Enter: send } },
  ])

  return (
    <Show when={options().length > 0}>
      <div class="compare-picks">
        <Index each={options().filter((pick) => isOnShow(pick) || pick.picked())}>
          {(pick) => (
            <button
              type="button"
              class="button"
              aria-pressed={pick().picked()}
              onClick={() => pick().toggle()}
            >
              {words.pick(pick().key)}
              <Show when={digitOf(pick())}>{(digit) => <kbd aria-hidden="true">{digit()}</kbd>}</Show>
            </button>
          )}
        </Index>
        <button type="button" class="button compare-send" disabled={!picked()} onClick={send}>
          {words.send}
          <kbd aria-hidden="true">↵</kbd>
        </button>
      </div>
    </Show>
  )
}
