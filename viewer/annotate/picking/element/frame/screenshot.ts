import { createContext, domToCanvas } from 'modern-screenshot'

const RESOURCE_MS = 2000
const MOST_ELEMENTS = 3000

function isInView(element: Element): boolean {
  const { left, top, right, bottom } = element.getBoundingClientRect()
  return right > Math.max(0, left) && bottom > Math.max(0, top) && left < innerWidth && top < innerHeight
}

/** WebGL's picture cannot be read once it has been shown. */
function readsBlank(canvas: HTMLCanvasElement): boolean {
  const { width, height } = canvas
  return canvas.toDataURL() === Object.assign(document.createElement('canvas'), { width, height }).toDataURL()
}

function wouldMislead(element: Element): boolean {
  if (document.querySelectorAll('*').length > MOST_ELEMENTS) return true
  if ([...document.querySelectorAll('canvas')].filter(isInView).some(readsBlank)) return true
  if (element.matches('iframe, embed, object')) return true
  // The copy is shifted rather than scrolled, so nothing in it sticks.
  let isSticky = false
  for (let step: Element | null = element; step; step = step.parentElement) {
    isSticky ||= getComputedStyle(step).position === 'sticky'
    if (isSticky && step.scrollTop > 0) return true
  }
  return false
}

function pageColour(): string {
  const colours = [document.documentElement, document.body].map(
    (each) => getComputedStyle(each).backgroundColor,
  )
  const isDark = getComputedStyle(document.documentElement).colorScheme === 'dark'
  return colours.find((colour) => colour !== 'rgba(0, 0, 0, 0)') ?? (isDark ? '#121212' : '#fff')
}

/** Whether the margin below its last child may reach outside it. */
function endsWithItsChild(element: Element): boolean {
  const last = element.lastElementChild
  if (!last || getComputedStyle(element).display !== 'block') return false
  const { position, float } = getComputedStyle(last)
  const gap = element.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom
  return Math.abs(gap) < 0.5 && float === 'none' && (position === 'static' || position === 'relative')
}

/** The library scrolls the body with a transform, which would carry fixed elements along. */
function scrollCopy(root: HTMLElement): void {
  const body = root.querySelector('body')
  if (body) body.style.transform = getComputedStyle(document.body).transform
  for (const name of ['inset-block', 'inset-inline']) root.style.removeProperty(name)
  Object.assign(root.style, { position: 'relative', inset: `${-scrollY}px auto auto ${-scrollX}px` })
}

/** The viewport as it is now, unless the copy would differ from it where `element` is. */
export async function screenshotAround(element: Element): Promise<ImageBitmap | undefined> {
  if (wouldMislead(element)) return undefined
  const root = document.documentElement
  const originals: Element[] = [root]
  const context = await createContext(root, {
    width: innerWidth,
    height: innerHeight,
    backgroundColor: pageColour(),
    timeout: RESOURCE_MS,
    autoDestruct: true,
    features: { restoreScrollPosition: true },
    style: {
      width: `${root.offsetWidth}px`,
      overflow: 'visible',
    },
    // The library names each original before its children, and each copy after them.
    filter: (node) => !(node instanceof Element) || originals.push(node) > 0,
    onCloneEachNode(copy): void {
      const original = copy instanceof Element && originals.pop()
      // A stated height would keep that margin inside, and move up everything below.
      if (original && copy instanceof HTMLElement && endsWithItsChild(original))
        Object.assign(copy.style, { height: 'auto', blockSize: 'auto' })
    },
    onCloneNode: (copy) => scrollCopy(copy as HTMLElement),
  })
  // It would read default styles from a frame of its own, which a sandbox forbids. Given a detached one, it copies all.
  context.sandbox = document.createElement('iframe')
  return createImageBitmap(await domToCanvas(context))
}
