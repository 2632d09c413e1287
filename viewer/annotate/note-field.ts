// What the person does at full screen's note field. Drafts are shared by tabs, but these events are this tab's own.
import { onCleanup } from 'solid-js'

const FIELD = '.rail-note textarea'

function listen<Type extends keyof DocumentEventMap>(
  type: Type,
  within: string,
  hear: (event: DocumentEventMap[Type], target: Element) => void,
): void {
  function filter(event: DocumentEventMap[Type]): void {
    if (event.target instanceof Element && event.target.closest(within)) hear(event, event.target)
  }
  // Captured, so that it is heard before the draft changes.
  document.addEventListener(type, filter, true)
  onCleanup(() => document.removeEventListener(type, filter, true))
}

export function onFirstWords(hasWords: () => boolean, hear: () => void): void {
  // Only once the words are in the draft, since a change to it before then would empty the field.
  listen('input', FIELD, () => hasWords() || addEventListener('input', hear, { once: true }))
}

export function onPlaceRemoved(hear: () => void): void {
  listen('click', '.rail-note .place-chip button', hear)
}

/** Drawing moves the focus to the field, where `u` is a letter. A field with words keeps its own undo. */
export function onUndoKey(canUndo: () => boolean, undo: () => void): void {
  listen('keydown', '.full-screen', (event, target) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z'
    const isFree = target.matches(`${FIELD}:placeholder-shown, :not(textarea, input), [type=range]`)
    if (!isUndo || !isFree || !canUndo()) return
    event.preventDefault()
    undo()
  })
}
