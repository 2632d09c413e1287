import { type JSX, lazy } from 'solid-js'
import { Playable } from '../playback/playable.tsx'
import type { RendererProps } from '../renderer.ts'
import { Video } from './video.tsx'

export default function VideoPlayer(props: RendererProps): JSX.Element {
  const { pointing } = props
  const VideoReview = lazy(() => import('./video-review.tsx'))
  return (
    <Playable {...props}>
      {(source) =>
        pointing ? (
          <VideoReview {...props} pointing={pointing} source={source} />
        ) : (
          <Video {...props} source={source} />
        )
      }
    </Playable>
  )
}
