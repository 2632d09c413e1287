// What the players and readers share: a frame with a bar below, and the bar's buttons.
import type { JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import { words } from './words.ts'
import './controls.css'

export function PlayControl(props: { name: string; playing: boolean; onClick: () => void }): JSX.Element {
  return (
    <IconButton
      icon={props.playing ? 'pause' : 'play'}
      action="play"
      label={(props.playing ? words.pause : words.play)(props.name)}
      onClick={() => props.onClick()}
    />
  )
}

export function StepControls(props: { onStep: (frames: number) => void }): JSX.Element {
  return (
    <>
      <IconButton
        icon="stepBack"
        action="step"
        label={words.previousFrame}
        onClick={() => props.onStep(-1)}
      />
      <IconButton icon="stepForward" action="step" label={words.nextFrame} onClick={() => props.onStep(1)} />
    </>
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
