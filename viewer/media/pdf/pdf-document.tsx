import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { createEffect, createSignal, For, type JSX, on, onCleanup, onMount, Show } from 'solid-js'
import type { Anchor } from '../../../schemas/anchor.ts'
import { boundsOf, pointsOf } from '../../annotate/drawing/geometry.ts'
import { IconButton } from '../../controls/icon-button.tsx'
import { Framed, Scroller } from '../controls.tsx'
import { lifetime } from '../lifetime.ts'
import type { Size } from '../picture/fit.ts'
import type { RendererProps } from '../renderer.ts'
import { viewOf } from '../view.ts'
import { words } from '../words.ts'
import { openPdf, pdfProblem } from './open-pdf.ts'
import { pageStill } from './page-notes.tsx'
import { PdfPage } from './pdf-page.tsx'
import './pdf-document.css'

const GAP_PX = 12

interface Opened {
  pdf: PDFDocumentProxy
  usualSize: Size
}

function Pages(props: RendererProps & Opened): JSX.Element {
  const { item, pdf, pointing } = props
  const view = viewOf(item)
  const numbers = Array.from({ length: pdf.numPages }, (_, index) => index + 1)
  const [current, setCurrent] = createSignal(view.page ?? 1)
  const [width, setWidth] = createSignal(0)
  let scroller!: HTMLElement
  let column!: HTMLElement
  const pages = (): HTMLElement[] => [...column.children] as HTMLElement[]

  function goTo(number: number): void {
    const page = pages()[number - 1]
    if (page) scroller.scrollTop = page.offsetTop - GAP_PX
  }

  /** Brings a note's shapes to the middle of the view, as far as that keeps to their page. */
  function visit(anchor: Anchor | undefined): void {
    if (anchor?.type !== 'page') return
    const number = Math.min(anchor.page, pdf.numPages)
    goTo(number)
    const height = pages()[number - 1]?.offsetHeight
    if (!height || anchor.shapes.length === 0) return
    const { at, size } = boundsOf(anchor.shapes.flatMap(pointsOf))
    const middle = (height * (at[1] + size[1] / 2)) / anchor.size[1]
    const spare = height + 2 * GAP_PX - scroller.clientHeight
    scroller.scrollTop += Math.max(0, Math.min(middle - scroller.clientHeight / 2, spare))
  }

  function followScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller
    // The reading line moves from the top to the bottom, so that short first and last pages get their turn.
    const line = scrollTop + (clientHeight * scrollTop) / (scrollHeight - clientHeight || 1)
    view.page = setCurrent(
      Math.max(1, pages().findLastIndex(({ offsetTop }) => offsetTop - GAP_PX <= line) + 1),
    )
  }

  onMount(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.round(entry?.contentRect.width ?? 0)))
    observer.observe(column)
    onCleanup(() => observer.disconnect())
    goTo(current())
  })

  if (pointing) createEffect(on(pointing.visited, (mark) => visit(mark?.anchor)))
  pointing?.provideStill((anchor) => pageStill(pdf, anchor))

  const bar = (
    <>
      <span class="truncated">{words.page(current(), pdf.numPages)}</span>
      <Show when={pdf.numPages > 1}>
        <IconButton icon="chevronUp" label={words.previousPage} onClick={() => goTo(current() - 1)} />
        <IconButton icon="chevronDown" label={words.nextPage} onClick={() => goTo(current() + 1)} />
      </Show>
    </>
  )

  return (
    <Framed bar={bar}>
      <Scroller ref={(element) => (scroller = element)} name={item.name} onScroll={followScroll}>
        <div ref={(element) => (column = element)} class="pdf-pages" style={{ '--gap': `${GAP_PX}px` }}>
          <For each={numbers}>
            {(number) => (
              <PdfPage
                pdf={pdf}
                number={number}
                usualSize={props.usualSize}
                width={width()}
                pointing={pointing}
                onError={(error) => props.onFailure(pdfProblem(error))}
              />
            )}
          </For>
        </div>
      </Scroller>
    </Framed>
  )
}

export default function PdfDocument(props: RendererProps): JSX.Element {
  const [opened, setOpened] = createSignal<Opened>()

  async function open(wanted: AbortSignal): Promise<void> {
    const pdf = await openPdf(props.item, wanted)
    const first = await pdf.getPage(1).catch((error: unknown) => {
      throw pdfProblem(error)
    })
    setOpened({ pdf, usualSize: first.getViewport({ scale: 1 }) })
  }

  open(lifetime()).catch(props.onFailure)

  return (
    <Show when={opened()} keyed>
      {(document) => <Pages {...props} {...document} />}
    </Show>
  )
}
