import type { MediaKind } from '../../schemas/records.ts'

export const MODE_KEYS = { sideBySide: 's', wipe: 'w', flicker: 'f', onion: 'o', difference: 'd' }
export type Mode = keyof typeof MODE_KEYS

/** Files of one family can be compared closely. Any others are only put side by side. */
export type Family = 'pictures' | 'motion' | 'sounds' | 'models' | 'texts' | 'mixed'

const FAMILIES: Partial<Record<MediaKind, Family>> = {
  image: 'pictures',
  video: 'motion',
  frames: 'motion',
  audio: 'sounds',
  model: 'models',
  text: 'texts',
  html: 'texts',
}

export function familyOf(first: MediaKind, second: MediaKind): Family {
  return (FAMILIES[first] === FAMILIES[second] && FAMILIES[first]) || 'mixed'
}

export function modesOf(family: Family): Mode[] {
  if (family === 'pictures' || family === 'motion') return Object.keys(MODE_KEYS) as Mode[]
  return family === 'texts' ? ['sideBySide', 'difference'] : ['sideBySide']
}
