/** A removed element otherwise keeps its decoder, and one of the six connections that a browser allows. */
export function release(element: HTMLMediaElement): void {
  element.removeAttribute('src')
  element.load()
}
