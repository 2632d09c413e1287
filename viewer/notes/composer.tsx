import { batch, type JSX, Show } from 'solid-js'
import { LIMITS } from '../../schemas/limits.ts'
import { isComposing } from '../keys/typing.ts'
import { discardDraft, draftOn, editDraft, type Subject } from '../state/drafts.ts'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import './composer.css'

interface ComposerProps {
  subject: Subject
  label: string
  placeholder: string
  sendLabel: string
  /** Whether there is something to send besides the words. */
  picked?: boolean
  sendText?: string
  /** `holding` is set when the person asked to keep it for a review. */
  onSend: (text: string, holding: boolean) => void
  above?: JSX.Element
  actions?: (send: (holding: boolean) => void) => JSX.Element
  /** Send was pressed with nothing to send. */
  onBlank?: () => void
  onType?: (text: string) => void
  onEscape?: () => void
}

/** The one field to write to the agent in. What is typed lives in the subject's draft until it is sent. */
export function Composer(props: ComposerProps): JSX.Element {
  if (isExport) return undefined
  const text = (): string => draftOn(props.subject).text
  const ready = (): boolean => Boolean(props.picked || text().trim())

  function send(holding: boolean): void {
    const words = text().trim()
    if (!ready()) return props.onBlank?.()
    if (words.length > LIMITS.textLength) {
      return editDraft(props.subject, { problem: strings.notes.tooLong(words.length, LIMITS.textLength) })
    }
    // The draft goes with the send, so the second click of a double-click finds nothing.
    batch(() => {
      props.onSend(words, holding)
      discardDraft(props.subject)
    })
  }

  function type(typed: string): void {
    batch(() => {
      props.onType?.(typed)
      editDraft(props.subject, { text: typed })
    })
  }

  /** Hands the keyboard back to the post, or to full screen. The draft stays. */
  function leave(event: KeyboardEvent & { currentTarget: Element }): void {
    event.preventDefault()
    event.currentTarget.closest<HTMLElement>('article, dialog')?.focus({ preventScroll: true })
    props.onEscape?.()
  }

  function handleKey(event: KeyboardEvent & { currentTarget: Element }): void {
    if (isComposing(event)) return
    if (event.key === 'Escape') leave(event)
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    send(event.ctrlKey || event.metaKey)
  }

  return (
    <div class="composer" data-drafting={text() ? '' : undefined}>
      {props.above}
      <div class="composer-box" classList={{ ready: ready() }}>
        <div class="composer-field" data-text={text()}>
          <textarea
            rows="1"
            enterkeyhint="send"
            aria-label={props.label}
            placeholder={props.placeholder}
            value={text()}
            onInput={({ currentTarget }) => type(currentTarget.value)}
            onKeyDown={handleKey}
          />
        </div>
        {props.actions?.(send)}
        <button
          type="button"
          class="button"
          data-action="send"
          aria-label={props.sendLabel}
          onClick={() => send(false)}
        >
          {props.sendText ?? strings.notes.send}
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
