import type { ModelViewerElement } from '@google/model-viewer'
import { createEffect, createSignal } from 'solid-js'
import { prefersStillness } from '../../controls/viewport.ts'
import type { View } from '../view.ts'

export interface Animation {
  chosen: () => string | undefined
  choose: (name: string) => void
  paused: () => boolean
  setPaused: (paused: boolean) => void
  /** Holds the model still at this moment. */
  pose: (name: string, seconds: number) => Promise<void>
}

/** For a model that has loaded. */
export function createAnimation(viewer: ModelViewerElement, view: View): Animation {
  const [chosen, choose] = createSignal(view.animation ?? viewer.availableAnimations[0])
  const [paused, setPaused] = createSignal(view.paused ?? prefersStillness())

  createEffect(() => {
    if (chosen() === undefined) return
    viewer.animationName = view.animation = chosen()
    const stays = paused()
    void viewer.updateComplete.then(() => (stays ? viewer.pause() : viewer.play()))
  })

  return {
    chosen,
    choose,
    paused,
    setPaused: (stays) => void (view.paused = setPaused(stays)),
    async pose(name, seconds): Promise<void> {
      if (!viewer.availableAnimations.includes(name)) return
      // Paused first, or the last animation would fade into this one.
      viewer.pause()
      view.paused = setPaused(true)
      viewer.animationName = choose(name)
      await viewer.updateComplete
      viewer.currentTime = seconds
    },
  }
}
