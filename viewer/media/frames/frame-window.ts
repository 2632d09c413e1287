import type { SiteItem } from '../../../schemas/site.ts'
import { needsConversion } from '../../files/layout.ts'
import { besidePage } from '../addresses.ts'
import { fault, obstacle } from '../problem.ts'
import { explainLoadError } from '../request.ts'

const BUDGET_BYTES = 96 * 1024 * 1024
const MOST_FRAMES = 32
const ASSUMED_PIXELS = 1920 * 1080

interface Loading {
  image: HTMLImageElement
  ready: Promise<HTMLImageElement>
}

/** Holds the frames just ahead of the playhead and no others, so a clip of any length takes the same memory. */
export class FrameWindow {
  readonly count: number
  private readonly item: SiteItem
  private readonly reach: number
  private readonly held = new Map<number, Loading>()

  constructor(item: SiteItem) {
    this.item = item
    this.count = item.frames?.length ?? 1
    const affordable = Math.floor(
      BUDGET_BYTES / (4 * ((item.width ?? 0) * (item.height ?? 0) || ASSUMED_PIXELS)),
    )
    this.reach = Math.min(Math.max(affordable, 2), MOST_FRAMES, this.count)
  }

  /** Moves the window to start at this frame, and gives the frame once it has loaded. */
  moveTo(frame: number): Promise<HTMLImageElement> {
    const wanted = Array.from({ length: this.reach }, (_, ahead) => (frame + ahead) % this.count)
    this.keepOnly(wanted)
    const { ready } = this.hold(frame)
    for (const index of wanted) this.hold(index)
    return ready
  }

  keepOnly(frames: number[]): void {
    for (const [index, { image }] of this.held) {
      if (frames.includes(index)) continue
      // Cancels the request, or scrubbing would queue hundreds.
      image.removeAttribute('src')
      this.held.delete(index)
    }
  }

  private hold(frame: number): Loading {
    const loading = this.held.get(frame) ?? this.load(frame)
    this.held.set(frame, loading)
    return loading
  }

  /** Loads a frame apart from the window. */
  load(frame: number): Loading {
    const { item } = this
    const name = item.frames?.[frame] ?? ''
    const url = new URL(`./${name}`, besidePage(item.url))
    // Each frame is converted in the way that the first is.
    if (item.display) url.search = new URL(besidePage(item.display)).search
    const undecodable = (): Promise<never> =>
      explainLoadError(
        url.href,
        needsConversion(item) && !url.search
          ? obstacle((words) => words.notConverted)
          : fault((words) => words.frame(decodeURIComponent(name))),
      )
    const image = new Image()
    const ready = new Promise<HTMLImageElement>((resolve) => {
      image.addEventListener('load', () => resolve(image))
      image.addEventListener('error', () => image.src && resolve(undecodable()))
    })
    // A bad frame matters only when the playhead reaches it.
    ready.catch(() => {})
    image.src = url.href
    return { image, ready }
  }
}
