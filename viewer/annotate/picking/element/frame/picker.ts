// Runs inside the posted page. It only measures: the review page takes the pointer and draws the marks.
import type { Box, Layout, Picked, Request, Still } from '../messages.ts'
import { screenshotAround } from './screenshot.ts'
import { selectorOf } from './selector.ts'

/** From the bridge that runs this script. */
declare const ports: [MessagePort]

const CONTROLS = 'a, button, summary, select, [role=button]'
const RESIZE_FRAMES = 30

const [port] = ports
let pointer: [number, number] | undefined
let tracked: string[] = []
let picked: Element | undefined
let reported = ''

function boxOf(element: Element): Box {
  const { left, top, width, height } = element.getBoundingClientRect()
  return [left, top, width, height]
}

/** A control rather than its label, and a drawing rather than one of its strokes, unless that has a name. */
function elementAt(at: [number, number]): Element | undefined {
  const hit = document.elementFromPoint(...at)
  return hit?.closest(CONTROLS) ?? hit?.closest('svg [id], svg text, svg') ?? hit ?? undefined
}

function find(selector: string): Element | undefined {
  try {
    const element = document.querySelector(selector)
    return element?.getClientRects().length ? element : undefined
  } catch {
    return undefined
  }
}

function textOf(element: Element): string {
  const shown = element instanceof HTMLElement ? element.innerText : element.textContent
  const labels = ['aria-label', 'alt', 'placeholder', 'title'].map((name) => element.getAttribute(name))
  return ([shown, ...labels].find((text) => text?.trim()) ?? '').replace(/\s+/g, ' ').trim()
}

function pick(at: [number, number]): Picked | undefined {
  picked = elementAt(at)
  return picked && { selector: selectorOf(picked), text: textOf(picked), viewport: [innerWidth, innerHeight] }
}

async function still(): Promise<Still | undefined> {
  if (!picked) return undefined
  const box = boxOf(picked)
  const picture = await screenshotAround(picked)
  return picture && { picture, box }
}

function scrollAt(at: [number, number], [left, top]: [number, number]): void {
  for (let step = document.elementFromPoint(...at); step; step = step.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(step).overflow)) continue
    const before = step.scrollLeft + step.scrollTop
    step.scrollBy({ left, top, behavior: 'instant' })
    if (step.scrollLeft + step.scrollTop !== before) return
  }
  scrollBy({ left, top, behavior: 'instant' })
}

/** The frame's new width, and an element that a script makes, may each be some frames late. */
async function reveal(selector: string, width: number): Promise<boolean> {
  for (let frame = 0; frame < RESIZE_FRAMES && (innerWidth !== width || !find(selector)); frame++)
    await new Promise(requestAnimationFrame)
  const element = find(selector)
  element?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' })
  return Boolean(element)
}

function reportLayout(): void {
  requestAnimationFrame(reportLayout)
  const hovered = pointer && elementAt(pointer)
  const boxes = tracked.flatMap((selector): Layout['boxes'] => {
    const element = find(selector)
    return element ? [[selector, boxOf(element)]] : []
  })
  const layout: Layout = { address: location.href, hovered: hovered && boxOf(hovered), boxes }
  const key = JSON.stringify(layout)
  if (key !== reported) port.postMessage(layout)
  reported = key
}

async function answer(request: Request): Promise<unknown> {
  if (request.type === 'pick') return pick(request.at)
  if (request.type === 'still') return still()
  if (request.type === 'reveal') return reveal(request.selector, request.width)
  if (request.type === 'hover') pointer = request.at
  else if (request.type === 'track') tracked = request.selectors
  else scrollAt(request.at, request.by)
  return undefined
}

async function respond(request: Request): Promise<void> {
  const answered = await answer(request).catch(() => undefined)
  if ('id' in request) port.postMessage({ id: request.id, answer: answered })
}

port.addEventListener('message', ({ data }: MessageEvent<Request>) => void respond(data))
port.start()
reportLayout()
