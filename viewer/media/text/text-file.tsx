import { createSignal, type JSX, lazy, Show } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { LinesPicker } from '../../annotate/picking/lines/lines-picker.tsx'
import { indentedNumbering, type Numbering, ownNumbering } from '../../annotate/picking/lines/numbering.ts'
import { PickingMode } from '../../annotate/picking/marks.tsx'
import { pickingWords } from '../../annotate/picking/words.ts'
import { formatBytes } from '../../text/measures.ts'
import { Framed, Scroller } from '../controls.tsx'
import { problemWords } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { readText } from './read-text.ts'
import { words } from '../words.ts'
import { type Format, formatOf } from './formats.ts'
import { indentJson } from './indent-json.ts'
import { splitLines } from './lines.ts'
import { readTable } from './read-table.ts'
import { SourceView } from './source-view.tsx'
import { boundTable, TableView } from './table-view.tsx'
import './palette.css'
import './text-file.css'

const SHOWN_BYTES = 1024 * 1024
/** Markdown is parsed and laid out all at once. */
const RENDERED_CHARACTERS = 256 * 1024

/** A way to show the text that is easier to read than its source, and what to say below it. */
interface Reading {
  render?: () => JSX.Element
  note?: string
  /** Given if its lines are not the file's. */
  numbering?: Numbering
}

function readStart({ url, size }: SiteItem): Promise<string> {
  return readText(url, size, SHOWN_BYTES)
}

function readingOf(props: RendererProps, text: string, format: Format): Reading {
  const isWhole = props.item.size <= SHOWN_BYTES
  if (format.kind === 'markdown' || format.kind === 'mermaid') {
    if (text.length > RENDERED_CHARACTERS) return { note: words.tooLongToRender }
    const MarkdownView = lazy(() => import('./markdown-view.tsx'))
    return { render: () => <MarkdownView {...props} text={text} isDiagram={format.kind === 'mermaid'} /> }
  }
  if (format.kind === 'table') {
    const rows = readTable(text, props.item.name, isWhole)
    if (!rows) return { note: words.strayQuote }
    const table = boundTable(rows, isWhole)
    return { render: () => <TableView table={table} />, note: table.summary }
  }
  const indented = format.grammar === 'json' && indentJson(text, isWhole)
  return indented
    ? {
        render: () => <SourceView text={indented} format={format} pickable />,
        note: words.indented,
        numbering: indentedNumbering(text, indented),
      }
    : {}
}

function Text(props: RendererProps & { text: string }): JSX.Element {
  const { item, text, pointing } = props
  const format = formatOf(item.name, text)
  const { render, note, numbering } = readingOf(props, text, format)
  const own = ownNumbering(() => splitLines(text, format.kind))
  const [scroller, setScroller] = createSignal<HTMLElement>()
  const [showsSource, setShowsSource] = createSignal(!render)
  const cut = item.size > SHOWN_BYTES && words.cutShort(formatBytes(SHOWN_BYTES), formatBytes(item.size))
  const notes = (): string => [render && showsSource() ? '' : note, cut].filter(Boolean).join(' ')

  const bar = (render || notes()) && (
    <>
      <span class="truncated" title={notes()}>
        {notes()}
      </span>
      <Show when={render}>
        <button
          type="button"
          class="button"
          aria-label={words.showSource(item.name)}
          aria-pressed={showsSource()}
          onClick={() => setShowsSource(!showsSource())}
        >
          {words.source}
        </button>
      </Show>
    </>
  )

  const content = (
    <div>
      <Show when={showsSource()} fallback={render?.()}>
        <SourceView text={text} format={format} pickable />
      </Show>
    </div>
  ) as HTMLElement

  return (
    <div class="text-file">
      <Framed bar={bar || undefined}>
        <Scroller name={item.name} ref={setScroller}>
          {content}
          <Show when={scroller()} keyed>
            {(element) =>
              pointing && (
                <LinesPicker
                  pointing={pointing}
                  scroller={element}
                  content={content}
                  numbering={(!showsSource() && numbering) || own}
                />
              )
            }
          </Show>
        </Scroller>
      </Framed>
      {pointing && <PickingMode pointing={pointing} hint={pickingWords.linesHint} />}
    </div>
  )
}

export default function TextFile(props: RendererProps): JSX.Element {
  // No range of an empty file can be satisfied.
  if (props.item.size === 0) return <p class="stage-message">{problemWords.empty}</p>
  const [text, setText] = createSignal<string>()
  readStart(props.item).then(setText, props.onFailure)
  return (
    <Show when={text()} keyed>
      {(start) => <Text {...props} text={start} />}
    </Show>
  )
}
