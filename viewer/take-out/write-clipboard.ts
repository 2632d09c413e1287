import { toast } from '../controls/toast.tsx'
import { strings } from '../text/strings.ts'

const words = strings.takeOut

/** Browsers withhold it on plain http from another machine. */
const hasClipboard = (): boolean => Boolean(navigator.clipboard) && 'ClipboardItem' in window

/** Safari lets a page write only during the click, so the write starts at once and the content follows. */
async function write(type: string, content: Promise<Blob>): Promise<boolean> {
  content.catch(() => {})
  if (!hasClipboard()) return false
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })])
    return true
  } catch (error) {
    console.warn(error)
    return false
  }
}

/** The old way, which needs no secure context. */
function writeByCommand(text: string): boolean {
  let written = false
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    written = true
  }
  document.addEventListener('copy', supply)
  document.execCommand('copy')
  document.removeEventListener('copy', supply)
  return written
}

function explain(error: unknown): void {
  toast(words.failed(error instanceof Error ? error.message : String(error)), { isProblem: true })
}

export function writeText(text: Promise<string>, confirmation: string): void {
  const content = text.then((value) => new Blob([value], { type: 'text/plain' }))
  Promise.all([write('text/plain', content), text]).then(([written, value]) => {
    if (written || writeByCommand(value)) toast(confirmation)
    else toast(words.copyByHand, { isProblem: true, toCopy: value })
  }, explain)
}

export function writePicture(png: () => Promise<Blob>): void {
  if (!hasClipboard()) return toast(words.needsSecureContext, { isProblem: true })
  const content = png()
  Promise.all([write('image/png', content), content]).then(
    ([written]) => (written ? toast(words.pictureCopied) : toast(words.refused, { isProblem: true })),
    explain,
  )
}
