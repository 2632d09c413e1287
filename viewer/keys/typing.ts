/** Safari ends the composition before the Enter that confirmed it, and marks that key only by this code. */
const IME_KEY_CODE = 229

const FIELDS = 'textarea, select, input:not([type=range], [type=checkbox]), [contenteditable]'

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE
}

/** After this long without a key, the person has seen that the field is gone. */
const NOTICED_MS = 3000

/** A post may be removed under someone who is typing on it. The rest of their sentence must not run as shortcuts. */
export function dropStrayTyping(signal: AbortSignal): void {
  let last: { field: Element; at: number } | undefined

  function inspect(event: KeyboardEvent): void {
    const [target] = event.composedPath()
    const at = event.timeStamp
    const isStray = last && !last.field.isConnected && at - last.at < NOTICED_MS
    const field = target instanceof Element && target.matches(FIELDS) ? target : isStray && last?.field
    // These may close a field on purpose.
    last = field && !['Enter', 'Escape', 'Tab'].includes(event.key) ? { field, at } : undefined
    if (!field || field.isConnected || event.metaKey || event.ctrlKey) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  addEventListener('keydown', inspect, { capture: true, signal })
  addEventListener('pointerdown', () => (last = undefined), { capture: true, signal })
}

/** Whether the key belongs to a field, an input method or the browser. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  // Many layouts have [ and ] behind AltGr, which Windows reports as Ctrl and Alt.
  const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'))
  const [target] = event.composedPath()
  const inField = target instanceof Element && target.matches(FIELDS)
  return event.defaultPrevented || modified || inField || isComposing(event)
}
