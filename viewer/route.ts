// The only module that reads or writes the address. The fragment is in URLSearchParams form.
import { createSignal } from 'solid-js'
import { ID_PATTERN } from '../schemas/ids.ts'
import { ALL_SCOPE } from '../schemas/site.ts'

export interface Route {
  scope: string
  post?: string
  /** A sign-in code. */
  code?: string
}

const readFragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1))

function readRoute(): Route {
  const fragment = readFragment()
  const post = fragment.get('post') ?? ''
  return {
    scope: fragment.get('scope') || ALL_SCOPE,
    post: ID_PATTERN.test(post) ? post : undefined,
    code: fragment.get('code') || undefined,
  }
}

const [route, setRoute] = createSignal(readRoute())
addEventListener('hashchange', () => setRoute(readRoute()))

export { route }

export function linkTo({ scope, post }: Route): string {
  const fragment = new URLSearchParams({ scope })
  if (post) fragment.set('post', post)
  return `#${fragment}`
}

/** Keeps a used code out of bookmarks and the history, without counting as a navigation. */
export function stripCode(): void {
  const fragment = readFragment()
  fragment.delete('code')
  const rest = String(fragment)
  history.replaceState(null, '', rest ? `#${rest}` : location.pathname + location.search)
}
