import type { JSX } from 'solid-js'
import { insert } from 'solid-js/web'
import { unlessIntricate } from '../../../schemas/markdown-limits.ts'
import { sideFileUrl } from '../addresses.ts'
import { fault } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { exists } from '../request.ts'
import { words } from '../words.ts'
import { confineInput, confineLink } from './confine.ts'
import { Diagram } from './diagram.tsx'
import { grammarNamed } from './grammars.ts'
import { diagramHtml, markdownToHtml } from './markdown-html.ts'
import { sanitize } from './sanitize.ts'
import { SourceView } from './source-view.tsx'
import './markdown-view.css'

function replace(element: HTMLElement, content: JSX.Element): void {
  const holder = document.createElement('div')
  if (element.dataset.lines) holder.dataset.lines = element.dataset.lines
  insert(holder, content)
  element.replaceWith(holder)
}

function standIn(image: Element, text: string): void {
  image.replaceWith(
    Object.assign(document.createElement('span'), { className: 'document-absent', textContent: text }),
  )
}

function resolveImage(image: HTMLImageElement, { item, onFlaw }: RendererProps): void {
  const reference = image.getAttribute('src') ?? ''
  const url = sideFileUrl(item, reference)
  if (!url) return standIn(image, words.remoteImage(image.alt || reference))
  image.addEventListener('error', () => {
    standIn(image, words.missingImage(image.alt || reference))
    exists(url).then((found) => found || onFlaw(fault(({ missing }) => missing([reference]))), console.warn)
  })
  Object.assign(image, { loading: 'lazy', alt: image.alt, src: url })
}

function renderCode(block: HTMLPreElement, { onFlaw }: RendererProps): JSX.Element {
  const label = block.dataset.language?.toLowerCase() ?? ''
  const code = block.textContent
  if (label === 'mermaid') return <Diagram source={code} onFlaw={onFlaw} />
  return (
    <SourceView
      text={code}
      format={{ kind: label === 'diff' ? 'diff' : 'source', grammar: grammarNamed(label) }}
    />
  )
}

export default function MarkdownView(
  props: RendererProps & { text: string; isDiagram: boolean },
): JSX.Element {
  const html = props.isDiagram ? diagramHtml(props.text) : unlessIntricate(props.text, markdownToHtml)
  if (html === undefined) return <SourceView text={props.text} format={{ kind: 'source' }} pickable />
  const content = sanitize(html)
  for (const image of content.querySelectorAll('img')) resolveImage(image, props)
  for (const link of content.querySelectorAll('a')) confineLink(link)
  for (const input of content.querySelectorAll('input')) confineInput(input)
  for (const block of content.querySelectorAll('pre')) replace(block, renderCode(block, props))
  return <div class="document" ref={(element) => element.append(content)} />
}
