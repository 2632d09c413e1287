// The viewer's dark palette, and the frame's layout. Lengths are those of a 1280×720 frame, whatever the scale.
export const WIDTH = 1280
export const HEIGHT = 720
export const FPS = 30
export const MARGIN = 64
export const MEASURE = WIDTH - 2 * MARGIN
/** Captions have the frame below this to themselves, so they never cover anything. */
export const CAPTION_TOP = 632

export const COLOURS = {
  page: '#141414',
  sunken: '#0b0b0b',
  raised: '#1d1d1d',
  stage: '#262626',
  line: '#303030',
  lineStrong: '#4a4a4a',
  text: '#f2f2f2',
  soft: '#adadad',
  faint: '#8f8f8f',
  accent: '#ffb340',
  onAccent: '#211400',
  problem: '#ff958a',
  added: '#8fd6a0',
} as const

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export const SCREEN: Box = { x: 40, y: 56, width: 1200, height: 576 }

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by }
}

/** Where something of this height starts, to sit in the middle of the frame above the captions. */
export function centredTop(height: number): number {
  return Math.round(Math.max(32, (CAPTION_TOP + 28 - height) / 2))
}

/** From 0 to 1, as a move that starts at `start` goes on. */
export function progress(seconds: number, start: number, length: number): number {
  return Math.min(1, Math.max(0, (seconds - start) / length))
}

export function easeOut(share: number): number {
  return 1 - (1 - share) ** 3
}

export function easeInOut(share: number): number {
  return share < 0.5 ? 4 * share ** 3 : 1 - 4 * (1 - share) ** 3
}
