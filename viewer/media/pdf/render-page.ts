import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'

/** Safari draws nothing on a larger canvas. */
const MOST_PIXELS = 4096 * 4096

/** `scale` is in pixels for each point. */
export async function renderPage(
  page: PDFPageProxy,
  scale: number,
  wanted?: AbortSignal,
): Promise<HTMLCanvasElement> {
  const natural = page.getViewport({ scale: 1 })
  const viewport = page.getViewport({
    scale: Math.min(scale, Math.sqrt(MOST_PIXELS / (natural.width * natural.height))),
  })
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  })
  const drawing = page.render({ canvas, viewport })
  wanted?.addEventListener('abort', () => drawing.cancel())
  await drawing.promise
  return canvas
}
