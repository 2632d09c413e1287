import { createEffect, createSignal, type JSX, lazy, Show } from 'solid-js'
import { pickingWords } from '../../annotate/picking/words.ts'
import { IconButton } from '../../controls/icon-button.tsx'
import { Framed } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import type { RendererProps } from '../renderer.ts'
import { confirmServed } from '../request.ts'
import { words } from '../words.ts'
import { holderFor } from './holder.ts'
import { Viewport } from './viewport.tsx'
import './html-frame.css'

/**
 * In the feed the page runs behind a shield, and gets the wheel and the keyboard only from a click on it
 * until the person leaves.
 */
export default function HtmlFrame(props: RendererProps): JSX.Element {
  const { item, pointing } = props
  const ElementPicker = lazy(() => import('../../annotate/picking/element/element-picker.tsx'))
  const running = item.standalone && location.protocol === 'file:' ? { ...item, url: item.standalone } : item
  const [loadedPage, setLoadedPage] = createSignal<HTMLIFrameElement>()
  const [width, setWidth] = createSignal<number>()
  const [isGone, setGone] = createSignal(false)
  const [entered, setEntered] = createSignal(false)
  const [run, setRun] = createSignal(1)
  const shielded = (): boolean => !props.fullScreen && !entered()
  const pageFrame = (): HTMLIFrameElement | undefined =>
    frame?.contentDocument?.querySelector('iframe') ?? undefined
  let frame: HTMLIFrameElement | undefined
  let lastFocused = document.activeElement

  function enter(): void {
    setEntered(true)
    pageFrame()?.focus({ preventScroll: true })
  }

  function leave({ target }: Event): void {
    if (target instanceof Node && frame?.closest('.stage')?.contains(target)) return
    setEntered(false)
    reclaimFocus()
  }

  // No sandbox flag stops a script from calling `focus()`, which would swallow the rest of a note.
  function reclaimFocus(): void {
    if (!frame || document.activeElement !== frame || !(shielded() || pointing?.tool())) return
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
  createEffect(() => pointing?.tool() && reclaimFocus())
  // A frame raises no error of its own.
  confirmServed(item.url).catch(props.onFailure)

  function status(): string {
    if (!props.fullScreen) return entered() ? words.interacting : words.interactHint
    const pixels = width()
    return isGone() ? pickingWords.gone : pixels ? pickingWords.width(pixels) : ''
  }

  const bar = (
    <>
      <span class="truncated" classList={{ 'html-gone': isGone() }} aria-live="polite">
        {status()}
      </span>
      <Show when={width()}>
        <button type="button" class="button html-fit" onClick={() => setWidth(undefined)}>
          {pickingWords.fit}
        </button>
      </Show>
      <IconButton icon="reload" label={words.reload(item.name)} onClick={() => setRun(run() + 1)} />
    </>
  )

  return (
    <Framed bar={bar}>
      <Viewport width={width()}>
        <Show when={run()} keyed>
          {(_run) => (
            <iframe
              ref={(element) => (frame = element)}
              srcdoc={holderFor(running)}
              title={item.name}
              inert={shielded()}
              tabIndex={pointing?.tool() ? -1 : undefined}
              onLoad={() => setLoadedPage(pageFrame())}
            />
          )}
        </Show>
        <Show when={shielded()}>
          <button type="button" aria-label={words.interact(item.name)} onClick={enter} />
        </Show>
        {pointing && (
          <ElementPicker
            pointing={pointing}
            item={item}
            firstPage={running.url}
            frame={loadedPage()}
            onWidth={setWidth}
            onGone={setGone}
          />
        )}
      </Viewport>
    </Framed>
  )
}
