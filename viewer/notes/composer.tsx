import { batch, type JSX, Show } from 'solid-js'
import { LIMITS } from '../../schemas/limits.ts'
import { discardDraft, draftOn, editDraft, type Subject } from '../state/drafts.ts'
import { strings } from '../text/strings.ts'
import './composer.css'

/** Safari ends the composition before the Enter that confirmed it, and marks that key only by this code. */
const IME_KEY_CODE = 229

interface ComposerProps {
  subject: Subject
  label: string
  placeholder: string
  sendLabel: string
  /** Whether there is something to send besides the words. */
  picked?: boolean
  onSend: (text: string) => void
  /** Send was pressed with nothing to send. */
  onBlank?: () => void
  onEscape?: () => void
}

/** The one text field of the page. What is typed lives in the subject's draft until it is sent. */
export function Composer(props: ComposerProps): JSX.Element {
  const text = (): string => draftOn(props.subject).text
  const ready = (): boolean => Boolean(props.picked || text().trim())

  function send(): void {
    const words = text().trim()
    if (!ready()) return props.onBlank?.()
    if (words.length > LIMITS.textLength) {
      return editDraft(props.subject, { problem: strings.notes.tooLong(words.length, LIMITS.textLength) })
    }
    // The draft goes with the send, so the second click of a double-click finds nothing.
    batch(() => {
      props.onSend(words)
      discardDraft(props.subject)
    })
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return
    if (event.key === 'Escape') props.onEscape?.()
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    send()
  }

  return (
    <div class="composer" data-drafting={text() ? '' : undefined}>
      <div class="composer-box" classList={{ ready: ready() }}>
        <div class="composer-field" data-text={text()}>
          <textarea
            rows="1"
            enterkeyhint="send"
            aria-label={props.label}
            placeholder={props.placeholder}
            value={text()}
            onInput={({ currentTarget }) => editDraft(props.subject, { text: currentTarget.value })}
            onKeyDown={handleKey}
          />
        </div>
        <button type="button" class="button" aria-label={props.sendLabel} onClick={send}>
          {strings.notes.send}
        </button>
      </div>
      <Show when={draftOn(props.subject).problem}>
        {(problem) => (
          <p class="problem" role="alert">
            {problem()}
          </p>
        )}
      </Show>
    </div>
  )
}
