import { createSignal } from 'solid-js'
import { SIGN_IN_PATH } from '../../schemas/live.ts'
import { createStoredMap } from '../state/stored-map.ts'

// Not a cookie: a cookie would reach every other server on localhost.
const remembered = createStoredMap<string>('sign-in')
const [rejected, setRejected] = createSignal<string>()
const [signingIn, setSigningIn] = createSignal(false)

export { signingIn }

/** The store's token, unless the watcher has turned it down. */
export function token(): string | undefined {
  const value = remembered.get('token')
  return value === rejected() ? undefined : value
}

export function rejectToken(value: string): void {
  setRejected(value)
}

/** Trades a link's code for the token. A code that fails leaves the remembered token in use. */
export async function signIn(code: string): Promise<void> {
  setSigningIn(true)
  try {
    const response = await fetch(SIGN_IN_PATH, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code }),
    })
    if (!response.ok) return
    const granted = (await response.json()) as { token: string }
    remembered.set('token', granted.token)
    setRejected(undefined)
  } catch (error) {
    console.warn(error)
  } finally {
    setSigningIn(false)
  }
}
