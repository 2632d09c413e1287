import { createEffect, createMemo, createSignal } from 'solid-js'
import { lifetime } from '../../media/lifetime.ts'
import type { Alignment } from '../layers/alignment.ts'
import type { Layer } from '../layers/layer.ts'
import type { Pair } from '../pair.ts'
import { words } from '../words.ts'
import { measure, type Measured } from './measure.ts'

interface Subject {
  wanted: () => boolean
  layers: () => Pair<Layer> | undefined
  alignment: () => Alignment | undefined
  moment: () => number | undefined
}

interface Difference {
  map: () => HTMLCanvasElement | undefined
  summary: () => string | undefined
  /** Until there is a map, the compositor's own difference stands in for it. */
  isBlended: () => boolean
}

/** Measures when it is first wanted, and keeps the result for as long as the layers show the same. */
export function createDifference({ wanted, layers, alignment, moment }: Subject): Difference {
  const [result, setResult] = createSignal<Partial<Measured>>()
  const stillAt = createMemo(moment)

  createEffect(() => {
    const [pair, aligned] = [layers(), alignment()]
    setResult(stillAt() === undefined ? { summary: words.pauseToMeasure } : undefined)
    if (!pair || !aligned || stillAt() === undefined) return
    const current = lifetime()
    const wasWanted = createMemo((was) => was || wanted(), false)
    createEffect(() => {
      if (!wasWanted()) return
      // After the other effects, one of which moves the layers to this moment.
      void Promise.resolve()
        .then(() => measure(pair, aligned, current))
        .catch(() => ({ summary: words.unmeasured }))
        .then((measured) => current.aborted || setResult(measured))
    })
  })

  return {
    map: () => (wanted() ? result()?.map : undefined),
    summary: () => (wanted() ? (result()?.summary ?? words.measuring) : undefined),
    isBlended: () => wanted() && !result()?.map,
  }
}
