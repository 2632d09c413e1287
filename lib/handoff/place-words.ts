// A note's place, in the terms in which an agent can find it in its sources.
import { basename } from 'node:path'
import type { Anchor, Shape } from '../../schemas/anchor.ts'
import type { Item } from '../../schemas/records.ts'
import { oneLine, plainText } from '../config/plain-text.ts'
import { filesOfItem } from '../feed/item-files.ts'

/** The still shows the rest. */
const NAMED_SHAPES = 3
/** The numbers say where the rest is. */
const QUOTED_LINES = 8
const QUOTED_LENGTH = 160

const xy = (point: readonly number[]): string => point.map(Math.round).join(',')
const wide = (size: readonly number[]): string => size.map(Math.round).join('x')
const xyz = (vector: readonly number[]): string =>
  vector.map((value) => Number(value.toPrecision(3))).join(',')
const degrees = (radians: number): number => Math.round((radians * 180) / Math.PI)

function span(from: number | string, to: number | string | undefined): string {
  return to === undefined || to === from ? String(from) : `${from}-${to}`
}

function seconds({ time, endTime }: { time: number; endTime?: number }): string {
  return `${span(time.toFixed(2), endTime?.toFixed(2))}s`
}

function describeShape(shape: Shape): string {
  if (shape.type === 'point') return `point ${xy(shape.at)}`
  if (shape.type === 'box') return `box ${wide(shape.size)} at ${xy(shape.at)}`
  if (shape.type === 'arrow') return `arrow from ${xy(shape.from)} to ${xy(shape.to)}`
  const corner = (pick: (...values: number[]) => number): string =>
    xy([0, 1].map((axis) => pick(...shape.points.map((point) => point[axis] ?? 0))))
  return `stroke within ${corner(Math.min)} to ${corner(Math.max)}`
}

function describeDrawing({ shapes, size }: { shapes: Shape[]; size: number[] }, unit: string): string {
  if (shapes.length === 0) return ''
  const more = shapes.length > NAMED_SHAPES ? ` and ${shapes.length - NAMED_SHAPES} more` : ''
  return `${shapes.slice(0, NAMED_SHAPES).map(describeShape).join('; ')}${more} of ${wide(size)} ${unit}`
}

function partsOf(anchor: Anchor, item: Item | undefined): (string | false | undefined)[] {
  switch (anchor.type) {
    case 'picture':
      return [describeDrawing(anchor, 'px')]
    case 'frame': {
      const file = item?.kind === 'frames' && filesOfItem(item)[anchor.frame]?.path
      return [
        `frame ${span(anchor.frame, anchor.endFrame)} (${file ? oneLine(basename(file)) : 'from 0'}, ${seconds(anchor)})`,
        describeDrawing(anchor, 'px'),
      ]
    }
    case 'sound':
      return [seconds(anchor)]
    case 'surface': {
      const { position, material, animation, time = 0, camera } = anchor
      const pose = animation && `"${oneLine(animation, 40)}" at ${seconds({ time })}`
      return [
        `point ${xyz(position)}`,
        material && `material "${oneLine(material, 40)}"`,
        pose,
        `camera yaw ${degrees(camera.theta)}° pitch ${90 - degrees(camera.phi)}°`,
      ]
    }
    case 'element':
      return [
        anchor.path && oneLine(anchor.path),
        `\`${oneLine(anchor.selector, 200)}\`${anchor.text && ` "${oneLine(anchor.text, 40)}"`}`,
        `${Math.round(anchor.viewport[0])} px wide`,
      ]
    case 'lines': {
      const lines = `${anchor.to > anchor.from ? 'lines' : 'line'} ${span(anchor.from, anchor.to)}`
      if (anchor.side) return [`${lines} ${anchor.side} the edit`]
      return [`${lines}${anchor.quote && ` "${oneLine(anchor.quote, 80)}"`}`]
    }
    case 'page':
      return [`page ${anchor.page}`, describeDrawing(anchor, 'pt')]
  }
}

/** The code that a note on an edit points at. The file may have changed again, so numbers alone would not do. */
export function quotedCode(anchor: Anchor | undefined): string[] {
  if (anchor?.type !== 'lines' || !anchor.side) return []
  const lines = plainText(anchor.quote).split('\n').slice(0, QUOTED_LINES)
  const shown = lines.map((line) =>
    line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH).toWellFormed()}…` : line,
  )
  return [...shown, ...(anchor.to - anchor.from >= lines.length ? ['…'] : [])].map((line) => `> ${line}`)
}

export function describePlace(anchor: Anchor, item: Item | undefined): string {
  return partsOf(anchor, item).filter(Boolean).join(', ')
}
