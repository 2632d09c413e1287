import { onCleanup, onMount } from 'solid-js'

/** The `ref` of a `<dialog>` that is modal for as long as it is rendered. `onDismiss` must stop rendering it. */
export function asModal(onDismiss: () => void): (dialog: HTMLDialogElement) => void {
  return (dialog) => {
    const lifetime = new AbortController()
    dialog.addEventListener('close', onDismiss, { signal: lifetime.signal })
    onMount(() => {
      dialog.showModal()
      dialog.focus()
    })
    // Closing it, rather than only removing it, is what gives the focus back.
    onCleanup(() => {
      lifetime.abort()
      dialog.close()
    })
  }
}
