import type { Anchor } from '../../schemas/anchor.ts'
import { strings } from '../text/strings.ts'

const span = (from: number | string, to: number | string = from): string =>
  to === from ? `${from}` : `${from}–${to}`

export function placeLabel(anchor: Anchor): string {
  const { place, tools } = strings.threads
  switch (anchor.type) {
    case 'picture':
      return anchor.shapes.length === 1 && anchor.shapes[0]?.type !== 'stroke'
        ? tools[anchor.shapes[0]?.type ?? 'point']
        : place.marked
    case 'frame':
      return place.frames(span(anchor.frame, anchor.endFrame))
    case 'sound':
      return `${span(anchor.time.toFixed(2), anchor.endTime?.toFixed(2))} s`
    case 'surface':
      return anchor.material ?? place.surface
    case 'element':
      return anchor.selector
    case 'lines':
      return place.lines(span(anchor.from, anchor.to))
    case 'page':
      return place.page(anchor.page)
  }
}
