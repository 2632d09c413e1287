// A note has one frame, range or page, so drawing on another displaces what it had.
import type { Anchor } from '../../../schemas/anchor.ts'
import { toast } from '../../controls/toast.tsx'
import { drawingWords } from './words.ts'

export interface Displaced {
  /** Call before the draft's place changes. */
  notice: (before: Anchor | undefined, after: Anchor) => void
  takeBack: () => Anchor | undefined
}

function displaces(before: Anchor, after: Anchor): boolean {
  if (before.type === 'page' && after.type === 'page')
    return before.page !== after.page && before.shapes.length > 0
  if (before.type !== 'frame' || after.type !== 'frame') return false
  const wasChosen = before.shapes.length > 0 || before.endFrame !== undefined
  return wasChosen && before.frame !== after.frame && after.shapes.length > 0
}

export function createDisplaced(): Displaced {
  let places: Anchor[] = []
  return {
    notice(before, after): void {
      // The note that they belonged to was sent, or lost its place.
      if (!before) places = []
      else if (displaces(before, after)) {
        places.push(before)
        toast(drawingWords.displaced, { isProblem: true })
      }
    },
    takeBack: () => places.pop(),
  }
}
