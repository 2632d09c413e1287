import { type JSX, onCleanup } from 'solid-js'
import type { RendererProps } from './renderer.ts'
import './html-frame.css'

/** Without `allow-same-origin`, the file's scripts reach neither this page nor its token. */
export function HtmlFrame(props: RendererProps): JSX.Element {
  let frame!: HTMLIFrameElement

  // No sandbox flag stops a script from calling `focus()`, which would swallow the rest of a note.
  function reclaimFocus({ target: field }: FocusEvent): void {
    if (!(field instanceof HTMLTextAreaElement && field.value)) return
    setTimeout(() => {
      if (document.activeElement === frame) field.focus({ preventScroll: true })
    })
  }

  addEventListener('focusout', reclaimFocus)
  onCleanup(() => removeEventListener('focusout', reclaimFocus))

  return (
    <iframe
      ref={(element) => (frame = element)}
      sandbox="allow-scripts"
      src={props.item.url}
      title={props.item.name}
    />
  )
}
