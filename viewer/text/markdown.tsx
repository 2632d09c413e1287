import type { JSX } from 'solid-js'
import { Marked } from '../search/marked.tsx'
import { type Block, parseBlocks, parseSpans, type Span } from './markdown-blocks.ts'
import './markdown.css'

function renderSpan(span: Span): JSX.Element {
  switch (span.kind) {
    case 'plain':
      return <Marked text={span.text} />
    case 'bold':
      return <strong>{renderLine(span.text)}</strong>
    case 'code':
      return (
        <code>
          <Marked text={span.text} />
        </code>
      )
    case 'link':
      return (
        <a href={span.url} target="_blank" rel="noopener noreferrer">
          <Marked text={span.text} />
        </a>
      )
  }
}

function renderLine(text: string): JSX.Element {
  return parseSpans(text).map(renderSpan)
}

function renderBlock({ kind, lines }: Block): JSX.Element {
  if (kind === 'bullets') {
    return (
      <ul>
        {lines.map((line) => (
          <li>{renderLine(line)}</li>
        ))}
      </ul>
    )
  }
  if (kind === 'code')
    return (
      <pre>
        <Marked text={lines.join('\n')} />
      </pre>
    )
  const content = renderLine(lines.join('\n'))
  return kind === 'heading' ? <h4>{content}</h4> : <p>{content}</p>
}

/** Light Markdown, built as DOM nodes so that no text is ever parsed as HTML. */
export function Markdown(props: { source: string }): JSX.Element {
  return <div class="markdown">{parseBlocks(props.source).map(renderBlock)}</div>
}
