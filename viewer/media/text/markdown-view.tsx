import type { JSX } from 'solid-js'
import { insert } from 'solid-js/web'
import { sideFileUrl } from '../addresses.ts'
import { fault } from '../problem.ts'
import type { RendererProps } from '../renderer.ts'
import { exists } from '../request.ts'
import { words } from '../words.ts'
import { Diagram } from './diagram.tsx'
import { grammarNamed } from './grammars.ts'
import { diagramHtml, markdownToHtml } from './markdown-html.ts'
import { sanitize } from './sanitize.ts'
import { SourceView } from './source-view.tsx'
import './markdown-view.css'

const slugOf = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-')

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

function scrollToHeading(link: Element, fragment: string): void {
  const scroller = link.closest('.scroller')
  const heading = [...(scroller?.querySelectorAll('h1, h2, h3, h4, h5, h6') ?? [])].find(
    ({ textContent }) => encodeURI(`#${slugOf(textContent)}`).toLowerCase() === fragment.toLowerCase(),
  )
  if (scroller && heading)
    scroller.scrollBy(0, heading.getBoundingClientRect().top - scroller.getBoundingClientRect().top)
}

function confineLink(link: HTMLAnchorElement): void {
  const target = link.getAttribute('href') ?? ''
  if (/^(?:https?:\/\/|mailto:)/i.test(target))
    return void Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' })
  // Anything else would lead into the review page, whose address is its route.
  link.removeAttribute('href')
  if (!target.startsWith('#')) return
  Object.assign(link, { role: 'link', tabIndex: 0 })
  link.addEventListener('click', () => scrollToHeading(link, target))
  link.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return
    event.stopPropagation()
    link.click()
  })
}

function confineInput(input: HTMLInputElement): void {
  if (input.type === 'checkbox')
    Object.assign(input, { disabled: true, ariaLabel: words.task(input.checked) })
  else input.remove()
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
  const content = sanitize(props.isDiagram ? diagramHtml(props.text) : markdownToHtml(props.text))
  for (const image of content.querySelectorAll('img')) resolveImage(image, props)
  for (const link of content.querySelectorAll('a')) confineLink(link)
  for (const input of content.querySelectorAll('input')) confineInput(input)
  for (const block of content.querySelectorAll('pre')) replace(block, renderCode(block, props))
  return <div class="document" ref={(element) => element.append(content)} />
}
