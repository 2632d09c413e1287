import type { JSX } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { DrawingLayer } from '../../annotate/drawing/drawing-layer.tsx'
import { shapesOn } from '../../annotate/drawing/geometry.ts'
import { markedStill } from '../../annotate/drawing/still.ts'
import type { Pointing } from '../../annotate/pointing.ts'
import { mayMove } from '../../files/layout.ts'
import type { Fit } from './fit.ts'
import { createHeldFrame } from './held-frame.tsx'

interface NotesProps {
  pointing: Pointing
  item: SiteItem
  /** Loaded, and never a thumbnail. */
  image: HTMLImageElement
  fit: Fit
}

export default function PictureNotes(props: NotesProps): JSX.Element {
  const { pointing, item, image } = props
  const { size } = props.fit
  const held = mayMove(item) ? createHeldFrame(pointing, image, () => props.fit) : undefined

  pointing.provideStill(async (anchor) =>
    anchor.type === 'picture' ? markedStill(held ?? image, size, shapesOn(size, anchor)) : undefined,
  )

  return (
    <>
      {held}
      <DrawingLayer
        pointing={pointing}
        size={size}
        style={props.fit.style}
        holds={({ type }) => type === 'picture'}
        anchorWith={(shapes) => ({ type: 'picture', size, shapes })}
      />
    </>
  )
}
