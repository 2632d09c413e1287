import { createSignal, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { formatBytes } from '../text/measures.ts'
import { strings } from '../text/strings.ts'
import type { RendererProps } from './renderer.ts'
import './text-file.css'

const SHOWN_BYTES = 256 * 1024

async function readStart({ url, size }: SiteItem): Promise<string> {
  // No range of an empty file can be satisfied.
  if (size === 0) return strings.file.empty
  const response = await fetch(url, { headers: { range: `bytes=0-${SHOWN_BYTES - 1}` } })
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  const bytes = new Uint8Array(await response.arrayBuffer()).subarray(0, SHOWN_BYTES)
  // As a stream, so that a character cut in half is dropped rather than garbled.
  return new TextDecoder().decode(bytes, { stream: size > SHOWN_BYTES })
}

export function TextFile(props: RendererProps): JSX.Element {
  const [text, setText] = createSignal('')
  readStart(props.item).then(setText, () => props.onFailure(strings.failure.text))

  return (
    <div class="text-file">
      <pre tabIndex={0}>{text()}</pre>
      <Show when={props.item.size > SHOWN_BYTES}>
        <p>{strings.file.cutShort(formatBytes(SHOWN_BYTES), formatBytes(props.item.size))}</p>
      </Show>
    </div>
  )
}
