import type { JSX } from 'solid-js'
import type { Candidate } from './candidate.ts'
import type { Mode } from './modes.ts'

export type Side = 0 | 1
export type Pair<T> = readonly [T, T]

export const SIDES: Pair<Side> = [0, 1]

export function both<T>(make: (side: Side) => T): Pair<T> {
  return [make(0), make(1)]
}

export function whole<T>([first, second]: Pair<T | undefined>): Pair<T> | undefined {
  return first === undefined || second === undefined ? undefined : [first, second]
}

/** What each way of comparing is given. It stays mounted as the sides change, and so keeps its zoom or position. */
export interface PairProps {
  pair: Pair<Candidate>
  mode: Mode
  /** Falls back to the ordinary renderers, which explain what is wrong with a file. */
  onFailure: (failed: Candidate) => void
}

export type PairView = (props: PairProps) => JSX.Element
