import type { JSX } from 'solid-js'
import { Icon, type IconName } from './icon.tsx'

interface IconButtonProps {
  icon: IconName
  label: string
  /** What it does, for styles and for the keys that press it. */
  action?: string
  expanded?: boolean
  pressed?: boolean
  /** A longer tooltip. */
  hint?: string
  onClick: (event: MouseEvent) => void
}

export function IconButton(props: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      data-action={props.action}
      aria-label={props.label}
      aria-expanded={props.expanded}
      aria-pressed={props.pressed}
      title={props.hint ?? props.label}
      onClick={(event) => props.onClick(event)}
    >
      <Icon name={props.icon} />
    </button>
  )
}
