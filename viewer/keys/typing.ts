/** Safari ends the composition before the Enter that confirmed it, and marks that key only by this code. */
const IME_KEY_CODE = 229

const FIELDS = 'textarea, select, input:not([type=range], [type=checkbox]), [contenteditable]'

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE
}

/** Whether the key belongs to a field, an input method or the browser. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  // Many layouts have [ and ] behind AltGr, which Windows reports as Ctrl and Alt.
  const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'))
  const [target] = event.composedPath()
  const inField = target instanceof Element && target.matches(FIELDS)
  return event.defaultPrevented || modified || inField || isComposing(event)
}
