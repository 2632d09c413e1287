import { createEffect, createMemo, createSignal, type JSX, onCleanup, Show } from 'solid-js'
import * as v from 'valibot'
import { LIMITS } from '../../../../schemas/limits.ts'
import type { SiteItem } from '../../../../schemas/site.ts'
import { besidePage, sideFileUrl } from '../../../media/addresses.ts'
import { markedStill } from '../../drawing/still.ts'
import type { Pointing } from '../../pointing.ts'
import { Marks, type MarkState, PickingMode } from '../marks.tsx'
import { clipped, draftsWithStills, onVisit, type Place, placeOf } from '../places.ts'
import { pickingWords } from '../words.ts'
import { ANSWER_MS, type Link, linkTo } from './link.ts'
import { type Box, Picked, Still } from './messages.ts'
import { pathOf } from './page-path.ts'
import { PointerShield } from './pointer-shield.tsx'
import './element-picker.css'

const TEXT_LENGTH = 200

interface ElementPickerProps {
  pointing: Pointing
  item: SiteItem
  /** Where the frame starts. An export on file:// runs a copy that lies outside the site's folder. */
  firstPage: string
  /** The posted page's own frame, once it has loaded. */
  frame?: HTMLIFrameElement
  onWidth: (pixels: number) => void
  onGone: (isGone: boolean) => void
}

async function stillFrom(link: Link, [width, height]: Picked['viewport']): Promise<Blob | undefined> {
  const still = await link.ask((id) => ({ type: 'still', id }), Still)
  if (still?.picture.width !== width || still.picture.height !== height) return undefined
  const [left, top] = [Math.max(0, still.box[0]), Math.max(0, still.box[1])]
  const right = Math.min(width, still.box[0] + still.box[2])
  const bottom = Math.min(height, still.box[1] + still.box[3])
  return markedStill(
    still.picture,
    [width, height],
    [{ type: 'box', at: [left, top], size: [right - left, bottom - top] }],
  )
}

function renderBox(
  box: () => Box | undefined,
  state: () => MarkState | 'hovered',
  pin?: JSX.Element,
): JSX.Element {
  const style = ([left, top, width, height]: Box): JSX.CSSProperties => ({
    '--left': `${left}px`,
    '--top': `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
  })
  return (
    <Show when={box()}>
      {(found) => (
        <div class="picked-area picked-element" data-mark={state()} style={style(found())}>
          {pin}
        </div>
      )}
    </Show>
  )
}

/** Lies over the frame, and is exactly its size. */
export default function ElementPicker(props: ElementPickerProps): JSX.Element {
  const { pointing, item } = props
  const link = linkTo(() => props.frame)
  const setDraft = draftsWithStills(pointing)
  const linked = createMemo(() => Boolean(link.layout()))
  const path = createMemo(() => pathOf(item, props.firstPage, link.layout()?.address ?? ''))
  const [sought, setSought] = createSignal<Place<'element'>>()
  const boxOf = (place: Place<'element'>): Box | undefined =>
    place.path === path()
      ? link.layout()?.boxes.find(([selector]) => selector === place.selector)?.[1]
      : undefined

  async function pick(at: [number, number]): Promise<void> {
    const picked = await link.ask((id) => ({ type: 'pick', at, id }), Picked)
    // Half a selector would name something else.
    if (!picked || !pointing.tool() || picked.selector.length > LIMITS.lineLength) return
    const [width, height] = picked.viewport
    const text = clipped(picked.text, TEXT_LENGTH)
    props.onGone(false)
    setDraft(
      { type: 'element', selector: picked.selector, text, viewport: [width, height], path: path() },
      stillFrom(link, picked.viewport),
    )
  }

  async function reveal({ selector, viewport: [width] }: Place<'element'>): Promise<void> {
    const visit = pointing.visited()
    const found = await link.ask((id) => ({ type: 'reveal', selector, width, id }), v.boolean())
    if (visit === pointing.visited()) props.onGone(!found)
  }

  createEffect(() => {
    const anchors = [...pointing.marks().map(({ anchor }) => anchor), pointing.draft()]
    const selectors = anchors.flatMap((anchor) => placeOf('element', anchor)?.selector ?? [])
    if (linked()) link.tell({ type: 'track', selectors })
  })

  let hasAskedForPage = false
  onVisit(pointing, 'element', (place) => {
    hasAskedForPage = false
    props.onGone(false)
    props.onWidth(place.viewport[0])
    setSought({ ...place })
  })
  createEffect(() => {
    const place = sought()
    if (!place || !props.frame) return
    if (place.path !== path() && !hasAskedForPage) {
      hasAskedForPage = true
      const url = place.path ? sideFileUrl(item, place.path) : besidePage(props.firstPage)
      if (url) link.load(url)
    }
    if (place.path !== path() || !linked()) return
    setSought(undefined)
    void reveal(place)
  })
  // A page that has been removed from the site gets no picker, and one that redirects never arrives.
  createEffect(() => {
    if (!sought()) return
    const timer = setTimeout(() => props.onGone(true), ANSWER_MS)
    onCleanup(() => clearTimeout(timer))
  })

  return (
    <div class="element-picker" data-linked={linked()}>
      <Show when={pointing.tool()}>
        <PointerShield link={link} onPick={(at) => void pick(at)} />
        {renderBox(
          () => link.layout()?.hovered,
          () => 'hovered',
        )}
      </Show>
      <Marks pointing={pointing} type="element">
        {(place, state, pin) => renderBox(() => boxOf(place()), state, pin)}
      </Marks>
      <PickingMode
        pointing={pointing}
        hint={linked() ? pickingWords.elementHint : pickingWords.unreachable}
      />
    </div>
  )
}
