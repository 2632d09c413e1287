/** Takes no more than it gives, since each further entry may cost a read. */
export function* first<T>(entries: Iterable<T>, limit: number): Generator<T> {
  let left = limit
  for (const entry of left > 0 ? entries : []) {
    yield entry
    if (--left === 0) return
  }
}
