import { createSignal, type JSX, Show } from 'solid-js'
import { strings } from '../text/strings.ts'
import { IconButton } from './icon-button.tsx'
import { Icon } from './icon.tsx'
import './toast.css'

const CONFIRMATION_MS = 2200
const PROBLEM_MS = 8000

interface ToastOptions {
  isProblem?: boolean
  /** Text for the person to copy by hand. The toast then stays until it is closed. */
  toCopy?: string
}

const [current, setCurrent] = createSignal<ToastOptions & { text: string }>()
let timer: number | undefined

export function toast(text: string, options: ToastOptions = {}): void {
  clearTimeout(timer)
  setCurrent({ text, ...options })
  if (options.toCopy === undefined)
    timer = window.setTimeout(() => setCurrent(undefined), options.isProblem ? PROBLEM_MS : CONFIRMATION_MS)
}

/** A modal dialog covers and silences the page's own, so it needs one too. */
export function Toasts(): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      <Show when={current()} keyed>
        {({ text, isProblem, toCopy }) => (
          <div class="toast" classList={{ 'is-problem': isProblem }}>
            <Icon name={isProblem ? 'alert' : 'check'} />
            <span>{text}</span>
            <Show when={toCopy !== undefined}>
              <IconButton icon="close" label={strings.feed.dismiss} onClick={() => setCurrent(undefined)} />
              <code>{toCopy}</code>
            </Show>
          </div>
        )}
      </Show>
    </div>
  )
}
