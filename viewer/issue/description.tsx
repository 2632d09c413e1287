import { Marked } from 'marked'
import { createMemo, createSignal, type JSX, onCleanup, Show } from 'solid-js'
import { unlessIntricate } from '../../schemas/markdown-limits.ts'
import { confineInput, confineLink } from '../media/text/confine.ts'
import { sanitize, TAGS } from '../media/text/sanitize.ts'
import { words } from './words.ts'
import '../media/text/markdown-view.css'

const FOLDED_PX = 136
/** Folding away a line or two would save nothing. */
const WORTH_FOLDING_PX = 190
const UNKNOWN_TAG = new RegExp(`<(?!/?(?:${TAGS.replaceAll(' ', '|')})[\\s/>])`, 'gi')

/** Trackers keep a single line break, unlike documents. */
const marked = new Marked({ breaks: true })

/** Outlives the panel, so that posts are where they were when the person comes back. */
const [unfolded, setUnfolded] = createSignal<string[]>([])

/** A picture would be a request to the tracker, so it becomes a link. */
function pictureLink(image: HTMLImageElement): HTMLAnchorElement {
  const link = document.createElement('a')
  link.setAttribute('href', image.closest('a') ? '' : (image.getAttribute('src') ?? ''))
  return Object.assign(link, { className: 'document-absent', textContent: words.picture(image.alt) })
}

function render(markdown: string): HTMLElement {
  const html = unlessIntricate(markdown, () => marked.parse(markdown, { async: false }))
  if (html === undefined) return (<p class="document verbatim">{markdown}</p>) as HTMLElement
  // An issue about `<script>` or `List<String>` must still say so. A template's comments are not for reading.
  const content = sanitize(html.replace(/<!--[^]*?-->/g, '').replace(UNKNOWN_TAG, '&lt;'))
  for (const image of content.querySelectorAll('img')) image.replaceWith(pictureLink(image))
  for (const link of content.querySelectorAll('a')) confineLink(link)
  for (const input of content.querySelectorAll('input')) confineInput(input)
  return (<div class="document" ref={(element) => element.append(content)} />) as HTMLElement
}

export function Description(props: { scope: string; markdown: string }): JSX.Element {
  const markdown = createMemo(() => props.markdown)
  const content = createMemo(() => render(markdown()))
  const [isLong, setLong] = createSignal(false)
  const isOpen = (): boolean => unfolded().includes(props.scope)
  const setOpen = (open: boolean): void =>
    void setUnfolded((scopes) => [
      ...scopes.filter((scope) => scope !== props.scope),
      ...(open ? [props.scope] : []),
    ])

  function toggle({ currentTarget }: { currentTarget: HTMLElement }): void {
    // Safari gives a button no focus, which is how the feed knows to make room.
    currentTarget.focus({ preventScroll: true })
    setOpen(!isOpen())
    if (!isOpen()) currentTarget.closest('section')?.scrollIntoView({ block: 'nearest' })
  }

  // The box is as high as its limit either way, so what is measured here moves nothing.
  const measured = (<div>{content()}</div>) as HTMLElement
  const resizes = new ResizeObserver(() => setLong(measured.offsetHeight > WORTH_FOLDING_PX))
  resizes.observe(measured)
  onCleanup(() => resizes.disconnect())

  return (
    <div
      class="issue-description"
      classList={{ long: isLong(), open: isOpen() }}
      style={{ '--limit': `${WORTH_FOLDING_PX}px`, '--legible': `${FOLDED_PX}px` }}
    >
      <div class="issue-text" onFocusIn={({ target }) => target.matches(':focus-visible') && setOpen(true)}>
        {measured}
      </div>
      <Show when={isLong()}>
        <button type="button" class="button" aria-expanded={isOpen()} onClick={toggle}>
          {isOpen() ? words.less : words.more}
        </button>
      </Show>
    </div>
  )
}
