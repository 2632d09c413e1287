import { createSignal, type JSX, Show } from 'solid-js'
import { Control, Framed } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import type { RendererProps } from '../renderer.ts'
import { confirmServed } from '../request.ts'
import { words } from '../words.ts'
import { holderFor } from './holder.ts'
import './html-frame.css'

/**
 * In the feed the page runs behind a shield, and gets the wheel and the keyboard only from a click on it
 * until the person leaves.
 */
export default function HtmlFrame(props: RendererProps): JSX.Element {
  const { item } = props
  const [entered, setEntered] = createSignal(false)
  const [run, setRun] = createSignal(1)
  const shielded = (): boolean => !props.fullScreen && !entered()
  let frame: HTMLIFrameElement | undefined
  let lastFocused = document.activeElement

  function enter(): void {
    setEntered(true)
    frame?.contentDocument?.querySelector('iframe')?.focus({ preventScroll: true })
  }

  function leave({ target }: Event): void {
    if (target instanceof Node && frame?.closest('.stage')?.contains(target)) return
    setEntered(false)
    reclaimFocus()
  }

  // No sandbox flag stops a script from calling `focus()`, which would swallow the rest of a note.
  function reclaimFocus(): void {
    if (!frame || document.activeElement !== frame || !shielded()) return
    frame.blur()
    if (lastFocused instanceof HTMLElement && lastFocused !== frame)
      lastFocused.focus({ preventScroll: true })
  }

  function noteFocus({ type, target }: Event): void {
    if (type === 'pointerdown') lastFocused = null
    else if (target instanceof Element && !target.matches('iframe')) lastFocused = target
  }

  const listening = { signal: lifetime(), passive: true }
  for (const type of ['pointerdown', 'focusin']) addEventListener(type, noteFocus, listening)
  for (const type of ['pointerdown', 'focusin', 'wheel']) addEventListener(type, leave, listening)
  addEventListener('blur', () => setTimeout(reclaimFocus), listening)
  // A frame raises no error of its own.
  confirmServed(item.url).catch(props.onFailure)

  const bar = (
    <>
      <span class="truncated">
        {props.fullScreen ? '' : entered() ? words.interacting : words.interactHint}
      </span>
      <Control glyph="reload" label={words.reload(item.name)} onClick={() => setRun(run() + 1)} />
    </>
  )

  return (
    <Framed bar={bar}>
      <div class="html-frame">
        <Show when={run()} keyed>
          {(_run) => (
            <iframe
              ref={(element) => (frame = element)}
              srcdoc={holderFor(item)}
              title={item.name}
              inert={shielded()}
            />
          )}
        </Show>
        <Show when={shielded()}>
          <button type="button" aria-label={words.interact(item.name)} onClick={enter} />
        </Show>
      </div>
    </Framed>
  )
}
