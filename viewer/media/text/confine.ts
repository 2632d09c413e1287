// Keeps a document's links and checkboxes from acting on the page around it.
import { words } from '../words.ts'

const slugOf = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-')

function scrollToHeading(link: Element, fragment: string): void {
  const scroller = link.closest('.scroller')
  const heading = [...(scroller?.querySelectorAll('h1, h2, h3, h4, h5, h6') ?? [])].find(
    ({ textContent }) => encodeURI(`#${slugOf(textContent)}`).toLowerCase() === fragment.toLowerCase(),
  )
  if (scroller && heading)
    scroller.scrollBy(0, heading.getBoundingClientRect().top - scroller.getBoundingClientRect().top)
}

export function confineLink(link: HTMLAnchorElement): void {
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

export function confineInput(input: HTMLInputElement): void {
  if (input.type === 'checkbox')
    Object.assign(input, { disabled: true, ariaLabel: words.task(input.checked) })
  else input.remove()
}
