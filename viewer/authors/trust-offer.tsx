import { createSignal, For, type JSX, Show } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import { toast } from '../controls/toast.tsx'
import { reasonOf } from '../media/problem.ts'
import { askWatcher } from '../watcher/ask.ts'
import { createKey } from '../watcher/message-key.ts'
import { safeName } from './name.ts'
import { words } from './words.ts'
import './trust-offer.css'

export interface TrustOfferProps {
  author: string
  isAnswer?: boolean
}

/** Says that no agent reads this, and what trusting its author would do. */
export default function TrustOffer(props: TrustOfferProps): JSX.Element {
  const { author } = props
  const [isOpen, setOpen] = createSignal(false)
  const [problem, setProblem] = createSignal<string>()
  let opener!: HTMLButtonElement

  function close(): void {
    setOpen(false)
    setProblem(undefined)
    opener.focus()
  }

  async function trust(): Promise<void> {
    try {
      await askWatcher({ type: 'trust', key: createKey(), author })
      setOpen(false)
      // The whole offer is about to go, and the focus would go with it.
      opener.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true })
      toast(words.trusted(safeName(author)))
    } catch (error) {
      setProblem(reasonOf(error))
    }
  }

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen()) return
    // Otherwise it would close full screen too.
    event.preventDefault()
    event.stopPropagation()
    close()
  }

  return (
    <div on:keydown={closeOnEscape}>
      <p class="untrusted-mark">
        <Icon name="alert" />
        <span>
          {props.isAnswer ? words.answerMark : words.mark}{' '}
          <button
            ref={(element) => (opener = element)}
            type="button"
            aria-expanded={isOpen()}
            onClick={() => (isOpen() ? close() : setOpen(true))}
          >
            {words.trust}
          </button>
        </span>
      </p>
      <Show when={isOpen()}>
        <div class="trust-offer" role="group" aria-label={words.question(safeName(author))}>
          <strong>{words.question(safeName(author))}</strong>
          <ul>
            <For each={words.effects}>{(effect) => <li>{effect}</li>}</For>
          </ul>
          <div>
            <button type="button" class="button" onClick={() => void trust()}>
              {words.confirm}
            </button>
            <button type="button" class="button" onClick={close}>
              {words.cancel}
            </button>
          </div>
          <Show when={problem()}>
            <p class="problem" role="alert">
              {problem()}
            </p>
          </Show>
        </div>
      </Show>
    </div>
  )
}
