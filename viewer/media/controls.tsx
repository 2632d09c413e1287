// What the players and readers share: a frame with a bar below, and the bar's buttons.
import type { JSX } from 'solid-js'
import { words } from './words.ts'
import './controls.css'

/** Strokes on a 16-unit grid, as in the page's other icons. */
const GLYPHS = {
  play: 'M5.2 3.5v9L12.5 8z',
  pause: 'M5 3.5h1.2v9H5zM9.8 3.5H11v9H9.8z',
  back: 'M4 4v8M11.5 4l-4.5 4 4.5 4',
  forward: 'M12 4v8M4.5 4 9 8l-4.5 4',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  loop: 'M2.5 8V7A2.5 2.5 0 0 1 5 4.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 13.5l-2-2 2-2',
  reload: 'M13 8a5 5 0 1 1-1.6-3.7L13 5.8M13 2.8v3h-3',
}

interface ControlProps {
  glyph: keyof typeof GLYPHS
  label: string
  pressed?: boolean
  onClick: () => void
}

export function Control(props: ControlProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button media-control"
      data-glyph={props.glyph}
      aria-label={props.label}
      aria-pressed={props.pressed}
      title={props.label}
      onClick={() => props.onClick()}
    >
      <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={GLYPHS[props.glyph]} />
      </svg>
    </button>
  )
}

export function PlayControl(props: { name: string; playing: boolean; onClick: () => void }): JSX.Element {
  return (
    <Control
      glyph={props.playing ? 'pause' : 'play'}
      label={(props.playing ? words.pause : words.play)(props.name)}
      onClick={props.onClick}
    />
  )
}

export function Framed(props: { bar: JSX.Element; children: JSX.Element }): JSX.Element {
  return (
    <div class="media-framed">
      {props.children}
      <div class="media-bar">{props.bar}</div>
    </div>
  )
}

interface ScrollerProps {
  name: string
  ref?: (element: HTMLElement) => void
  onScroll?: () => void
  children: JSX.Element
}

/** The scrolling part of a document, which the keyboard can reach. */
export function Scroller(props: ScrollerProps): JSX.Element {
  return (
    <div
      ref={props.ref}
      class="scroller"
      role="document"
      tabIndex={0}
      aria-label={words.contents(props.name)}
      onScroll={() => props.onScroll?.()}
    >
      {props.children}
    </div>
  )
}
