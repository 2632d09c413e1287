import type { JSX } from 'solid-js'

export function Toggle(props: {
  action: string
  label: string
  on: boolean
  onToggle: () => void
}): JSX.Element {
  return (
    <button
      type="button"
      class="button"
      data-action={props.action}
      aria-pressed={props.on}
      onClick={() => props.onToggle()}
    >
      {props.label}
    </button>
  )
}
