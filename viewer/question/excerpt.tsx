import { createSignal, For, type JSX } from 'solid-js'
import type { Excerpt } from '../../schemas/records.ts'
import { createColouring, renderToken, type Tokens } from '../media/text/colouring.tsx'
import { formatOf } from '../media/text/formats.ts'
import { language } from '../text/language.ts'
import '../media/text/palette.css'
import './excerpt.css'

const SEVERITY_NAMES: Record<Excerpt['severity'], string> =
  language === 'ja' ? { high: '高', medium: '中', low: '低' } : { high: 'High', medium: 'Medium', low: 'Low' }

/** Deeply nested code would leave a phone no room. */
function withoutCommonIndent(lines: string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)))
  return lines.map((line) => line.slice(indent))
}

/** A finding's severity and place, and the code there with its lines marked. */
export function ExcerptView({ excerpt }: { excerpt: Excerpt }): JSX.Element {
  const { severity, file, line, endLine, firstLine, code } = excerpt
  const lines = withoutCommonIndent(code.split('\n'))
  const [tokens, setTokens] = createSignal<Tokens>()
  // Without its colours, the code is still all there.
  createColouring([lines], formatOf(file.slice(file.lastIndexOf('/') + 1), code))(0).then(setTokens, () => {})

  return (
    <>
      <p class="excerpt-place">
        <span class="severity" data-severity={severity}>
          {SEVERITY_NAMES[severity]}
        </span>
        <span>{`${file}:${line}${endLine > line ? `–${endLine}` : ''}`}</span>
      </p>
      <pre class="excerpt" style={{ '--digits': String(firstLine + lines.length).length }}>
        <For each={lines}>
          {(text, index) => {
            const number = firstLine + index()
            return (
              <span data-line={number} classList={{ meant: number >= line && number <= endLine }}>
                <span>{tokens()?.[index()]?.map(renderToken) ?? text}</span>
              </span>
            )
          }}
        </For>
      </pre>
    </>
  )
}
