import { oneLine } from './plain-text.ts'

export function isLocalUrl(url: string): boolean {
  return url.startsWith('file://') || !/^[^/]+:/.test(url)
}

/** Fit to be shown. A token is often given in place of the user's name. */
export function displayUrl(url: string): string {
  return oneLine(withoutCredentials(url), 200)
}

export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, '$1').replace(/(:\/\/[^/\s:]*):[^/\s]*@/g, '$1@')
}
