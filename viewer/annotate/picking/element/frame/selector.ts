const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy']
/** Names that a build or a framework makes up, and classes that come and go. */
const UNSTABLE =
  /[^\p{L}\p{N}_-]|\d{3}|^(?:css|sc|svelte|jsx|radix|is|has)-|^_|_(?=[a-z]*\d)\w{5,}$|^(?:active|open|selected|focus|focused|hover)$/iu
const MOST_CLASSES = 3

const isStable = (name: string): boolean => name.length > 0 && name.length <= 40 && !UNSTABLE.test(name)

/** Ways to name an element without its ancestors, best first. */
function namesOf(element: Element): string[] {
  const tag = CSS.escape(element.localName)
  const id = element.getAttribute('id') ?? ''
  const testIds = TEST_IDS.filter((name) => /^[\w .:/-]{1,60}$/.test(element.getAttribute(name) ?? ''))
  const classes = [...element.classList].filter(isStable).map((name) => `.${CSS.escape(name)}`)
  return [
    ...(isStable(id) ? [`#${CSS.escape(id)}`] : []),
    ...testIds.map((name) => `[${name}="${element.getAttribute(name)}"]`),
    ...classes.map((name) => tag + name),
    tag + classes.slice(0, MOST_CLASSES).join(''),
  ]
}

function nameAmongSiblings(element: Element): string {
  const siblings = [...(element.parentElement?.children ?? [element])]
  const own = namesOf(element).find((name) => siblings.filter((each) => each.matches(name)).length === 1)
  const position = siblings.filter(({ localName }) => localName === element.localName).indexOf(element) + 1
  return own ?? `${CSS.escape(element.localName)}:nth-of-type(${position})`
}

const isUnique = (selector: string): boolean => document.querySelectorAll(selector).length === 1

/** A short selector that matches this element and no other. */
export function selectorOf(element: Element): string {
  let below = ''
  for (let step: Element | null = element; step; step = step.parentElement) {
    // Never begins with a position, which a later version would more likely give to something else.
    const found = namesOf(step)
      .map((each) => each + below)
      .find(isUnique)
    if (found) return found
    below = ` > ${nameAmongSiblings(step)}${below}`
  }
  return below.replace(/^ > [^ ]+/, ':root')
}
