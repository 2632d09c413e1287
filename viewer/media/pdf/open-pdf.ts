// The legacy build, since the other needs built-ins that only the newest browsers have.
import {
  getDocument,
  GlobalWorkerOptions,
  type PDFDocumentProxy,
  PDFWorker,
} from 'pdfjs-dist/legacy/build/pdf.mjs'
import type { SiteItem } from '../../../schemas/site.ts'
import { isExport } from '../../watcher/mode.ts'
import { besidePage } from '../addresses.ts'
import { PDF_FOLDER, PDF_WORKER } from '../decoders.ts'
import { fault, type Problem, reasonOf } from '../problem.ts'
import { readBytes } from '../request.ts'
import { refuseAbove } from '../size-limit.ts'

const MOST_BYTES = 256 * 1024 * 1024

const FOLDERS = {
  cMapUrl: besidePage(`${PDF_FOLDER}cmaps/`),
  standardFontDataUrl: besidePage(`${PDF_FOLDER}standard_fonts/`),
  wasmUrl: besidePage(`${PDF_FOLDER}wasm/`),
  iccUrl: besidePage(`${PDF_FOLDER}iccs/`),
}

/** On file://, pdf.js' own reader turns to XMLHttpRequest, which is refused there. */
class DataThroughFetch {
  async fetch({ kind, filename }: { kind: keyof typeof FOLDERS; filename: string }): Promise<Uint8Array> {
    return new Uint8Array(await readBytes(FOLDERS[kind] + filename))
  }
}

let sharedWorker: PDFWorker | undefined

async function startWorker(): Promise<PDFWorker> {
  // An export cannot start a worker from a file. With this loaded, pdf.js does its work on the page's thread.
  if (isExport) await import('pdfjs-dist/legacy/build/pdf.worker.min.mjs')
  GlobalWorkerOptions.workerSrc = besidePage(PDF_WORKER)
  const worker = (sharedWorker ??= new PDFWorker())
  await worker.promise.catch((error: unknown) => {
    sharedWorker = undefined
    throw error
  })
  return worker
}

export function pdfProblem(error: unknown): Problem {
  const isLocked = error instanceof Error && error.name === 'PasswordException'
  return fault((words) => (isLocked ? words.password : words.pdf(reasonOf(error))))
}

/** The document stays open for as long as it is `wanted`. */
export async function openPdf(item: SiteItem, wanted: AbortSignal): Promise<PDFDocumentProxy> {
  refuseAbove(MOST_BYTES, item)
  const [data, worker] = await Promise.all([readBytes(item.url), startWorker()])
  wanted.throwIfAborted()
  const task = getDocument({
    data,
    worker,
    ...FOLDERS,
    isEvalSupported: false,
    ...(isExport && { BinaryDataFactory: DataThroughFetch }),
  })
  wanted.addEventListener('abort', () => void task.destroy())
  return task.promise.catch((error: unknown) => {
    throw pdfProblem(error)
  })
}
