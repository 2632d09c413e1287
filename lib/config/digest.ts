/** Loaded on demand, since commands that only read need no hashing. */
export function crypto(): typeof import('node:crypto') {
  return process.getBuiltinModule('node:crypto')
}

export function randomHex(digits: number): string {
  return crypto()
    .randomBytes(Math.ceil(digits / 2))
    .toString('hex')
    .slice(0, digits)
}

/** The low 16 bits. V8 takes several times as long over a number that is no small integer. */
const hexOf = (bits: number): string => (0x10000 | (bits & 0xffff)).toString(16).slice(1)

/** A file name for any text, from two 32-bit hashes. It spares hooks the cost of loading `node:crypto`. */
export function nameFor(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9]
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193)
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(index), 0x85ebca6b) + low
  }
  return hexOf(high >>> 16) + hexOf(high) + hexOf(low >>> 16) + hexOf(low)
}
