// What every medium does with anchors of its own type.
import { createEffect, on } from 'solid-js'
import { LIMITS } from '../../../schemas/limits.ts'
import type { Anchor } from '../../../schemas/anchor.ts'
import type { Pointing } from '../pointing.ts'

export type Place<Type extends Anchor['type']> = Extract<Anchor, { type: Type }>

export function placeOf<Type extends Anchor['type']>(type: Type, anchor?: Anchor): Place<Type> | undefined {
  return anchor?.type === type ? (anchor as Place<Type>) : undefined
}

export function onVisit<Type extends Anchor['type']>(
  pointing: Pointing,
  type: Type,
  visit: (place: Place<Type>) => void,
): void {
  createEffect(
    on(pointing.visited, (mark) => {
      const place = placeOf(type, mark?.anchor)
      if (place) visit(place)
    }),
  )
}

/** Never ends in half a character. */
export const clipped = (text: string, most: number = LIMITS.lineLength): string =>
  text.slice(0, most).replace(/[\ud800-\udbff]$/, '')

function goWithout(error: unknown): undefined {
  console.warn(error)
}

/**
 * Gives a function that sets the draft together with its still. The still is taken at the click, because the
 * view may have moved on by the time that the note is sent.
 */
export function draftsWithStills(
  pointing: Pointing,
): (anchor: Anchor, still: Promise<Blob | undefined>) => void {
  let last: { key: string; still: Promise<Blob | undefined> } | undefined
  pointing.provideStill(async (anchor) => (last?.key === JSON.stringify(anchor) ? last.still : undefined))
  return (anchor, still) => {
    last = { key: JSON.stringify(anchor), still: still.catch(goWithout) }
    pointing.setDraft(anchor)
  }
}
