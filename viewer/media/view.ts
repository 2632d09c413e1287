// Where the person is in each file. It outlives the renderer, so that scrolling back and full screen resume there.
import type { SiteItem } from '../../schemas/site.ts'

const REMEMBERED_FILES = 500

export interface View {
  /** In a video or a sound. */
  seconds?: number
  /** In a clip of frames, from 0. */
  frame?: number
  /** In a PDF, from 1. */
  page?: number
  /** In model-viewer's notation. */
  camera?: { orbit: string; target: string; fieldOfView: string }
  animation?: string
  /** Set once the person has chosen to play or pause. */
  paused?: boolean
}

const views = new Map<string, View>()

/** Renderers write to the result as the person moves. */
export function viewOf({ id }: SiteItem): View {
  const view = views.get(id) ?? {}
  views.delete(id)
  views.set(id, view)
  const [oldest] = views.keys()
  if (oldest && views.size > REMEMBERED_FILES) views.delete(oldest)
  return view
}
