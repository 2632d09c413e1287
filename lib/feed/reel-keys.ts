// How a reel's post says what it tells, for later reels and for a removal.
import { nameFor } from '../config/digest.ts'

export const TITLE_START = 'Reel: '

/** A digest, so that a reel's record holds nothing of what it tells. */
export function keyOf(...parts: (string | number)[]): string {
  return nameFor(parts.join('\n'))
}

/** Of a post or a session whose words or pictures are in the film. */
export function keyOfSource(id: string): string {
  return keyOf('source', id)
}
