/** Pairs a message with its reply. `crypto.randomUUID` is missing on plain http from another machine. */
export function createKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-')
}
