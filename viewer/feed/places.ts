// Where the person was on each recent visit, for Back and for a reload.
import type { Outline } from '../state/feed-outline.ts'
import { tolerate } from '../state/storage.ts'

const REMEMBERED_VISITS = 12
const STORAGE_KEY = 'dailies:places'

export interface Place {
  outline: Outline
  heights: [string, number][]
  /** The post that was being read, and how far its top was from the top of the window. */
  post: string
  top: number
}

let places: [visit: number, place: Place][] = []
tolerate(() => (places = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as typeof places))

export function placeOn(visit: number): Place | undefined {
  return places.find(([known]) => known === visit)?.[1]
}

export function rememberPlace(visit: number, place: Place | undefined): void {
  places = places.filter(([known]) => known !== visit)
  if (place) places = [...places.slice(1 - REMEMBERED_VISITS), [visit, place]]
}

export function storePlaces(): void {
  tolerate(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(places)))
}
