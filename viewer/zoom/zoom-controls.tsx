import type { JSX } from 'solid-js'
import { IconButton } from '../controls/icon-button.tsx'
import type { Zoom } from './zoom.ts'
import { words } from './words.ts'

const STEP = Math.SQRT2

export function ZoomControls(props: { zoom: Zoom }): JSX.Element {
  const { zoom } = props
  return (
    <div class="zoom-controls" role="group" aria-label={words.name}>
      <IconButton icon="minus" action="zoom-out" label={words.out} onClick={() => zoom.zoomBy(1 / STEP)} />
      <span class="zoom-level">{Math.round((zoom.magnification() ?? 1) * 100)}%</span>
      <IconButton icon="plus" action="zoom-in" label={words.in} onClick={() => zoom.zoomBy(STEP)} />
      <IconButton icon="fit" action="fit" label={words.fit} onClick={zoom.fit} />
      <IconButton
        icon="actualSize"
        action="actual-size"
        label={words.actualSize}
        onClick={() => zoom.actualSize()}
      />
    </div>
  )
}
