import { type JSX, onCleanup } from 'solid-js'
import { USUAL_FPS } from '../playback/rate.ts'
import type { RendererProps } from '../renderer.ts'
import { steadyTimeline } from '../video/timeline.ts'
import { FramePlayer } from './frame-player.tsx'
import type { FrameSource } from './frame-source.ts'
import { FrameWindow } from './frame-window.ts'

/** Plays numbered pictures as a clip. */
export default function ClipPlayer(props: RendererProps): JSX.Element {
  const { fps = USUAL_FPS } = props.item
  const held = new FrameWindow(props.item)
  const frames: FrameSource = {
    timeline: steadyTimeline(fps, held.count / fps),
    moveTo: (index) => held.moveTo(index),
    pictureOf: (index) => held.load(index).ready,
  }
  onCleanup(() => held.keepOnly([]))
  return <FramePlayer {...props} frames={frames} fps={fps} />
}
