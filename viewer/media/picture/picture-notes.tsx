import type { JSX } from 'solid-js'
import { DrawingLayer } from '../../annotate/drawing/drawing-layer.tsx'
import { type Extent, shapesOn } from '../../annotate/drawing/geometry.ts'
import { markedStill } from '../../annotate/drawing/still.ts'
import type { Pointing } from '../../annotate/pointing.ts'

interface NotesProps {
  pointing: Pointing
  /** Loaded, and never a thumbnail. */
  image: HTMLImageElement
  size: Extent
  fit: JSX.CSSProperties
}

export default function PictureNotes(props: NotesProps): JSX.Element {
  const { pointing, image, size } = props

  pointing.provideStill(async (anchor) =>
    anchor.type === 'picture' ? markedStill(image, size, shapesOn(size, anchor)) : undefined,
  )

  return (
    <DrawingLayer
      pointing={pointing}
      size={size}
      style={props.fit}
      holds={({ type }) => type === 'picture'}
      anchorWith={(shapes) => ({ type: 'picture', size, shapes })}
    />
  )
}
