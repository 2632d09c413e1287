import { createMemo, createSignal, type JSX, untrack } from 'solid-js'
import { createReelNotes } from '../../annotate/drawing/reel-notes.tsx'
import { drawingWords } from '../../annotate/drawing/words.ts'
import type { Pointing } from '../../annotate/pointing.ts'
import { Framed } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import type { Size } from '../picture/fit.ts'
import { viewOf } from '../view.ts'
import { estimateTimeline } from './estimate-timeline.ts'
import { sizeOf } from './size.ts'
import { middleOf, type Timeline } from './timeline.ts'
import { createVideoReel, pictureAt } from './video-reel.ts'
import { Video, type VideoProps } from './video.tsx'
import '../frames/clip-player.css'

interface Opened {
  video: HTMLVideoElement
  size: Size
  /** Absent if the file's own timestamps could not be read. */
  exact?: Timeline
}

function SoundSwitch({ video }: Pick<Opened, 'video'>): JSX.Element {
  const [audible, setAudible] = createSignal(!video.muted)
  video.addEventListener('volumechange', () => setAudible(!video.muted), { signal: lifetime() })
  return (
    <button
      type="button"
      class="reel-button"
      aria-pressed={audible()}
      onClick={() => (video.muted = audible())}
    >
      {drawingWords.sound}
    </button>
  )
}

/** A video with controls that count frames, and a layer to draw on. */
export default function VideoReview(props: VideoProps & { pointing: Pointing }): JSX.Element {
  const { item, source, pointing } = props
  const alive = lifetime()
  const [ratio, setRatio] = createSignal((item.width ?? 16) / (item.height ?? 9))
  const [opened, setOpened] = createSignal<Opened>()
  const fit = (): JSX.CSSProperties => ({ '--ratio': ratio(), '--widest': '100cqw' })

  async function open(video: HTMLVideoElement): Promise<void> {
    const size = sizeOf(video)
    setRatio(size.width / size.height)
    const exact = await import('./read-timeline.ts')
      .then(({ readTimeline }) => readTimeline(source.url, video.duration, alive))
      .catch(() => undefined)
    setOpened({ video, size, exact })
  }

  function notesOn({ video, size, exact }: Opened): ReturnType<typeof createReelNotes> {
    const timeline = exact ? (): Timeline => exact : estimateTimeline(video, pointing.marks)
    const { layer, bar } = createReelNotes({
      name: item.name,
      reel: { ...createVideoReel(video, viewOf(item), timeline), estimated: () => !exact },
      pointing,
      size: () => [size.width, size.height],
      fit,
      pictureOf: (frame) => pictureAt(source.url, middleOf(timeline(), frame)),
    })
    return { layer, bar: [bar, <SoundSwitch video={video} />] }
  }

  const notes = createMemo(() => {
    const current = opened()
    return current && untrack(() => notesOn(current))
  })

  return (
    <Framed bar={notes()?.bar ?? <div class="reel-track" />}>
      <div class="clip-screen">
        <Video {...props} fit={fit()} onReady={(video) => void open(video)} />
        {notes()?.layer}
      </div>
    </Framed>
  )
}
