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

/** A file name for any text: 64-bit FNV-1a, which spares hooks the cost of loading `node:crypto`. */
export function nameFor(text: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return hash.toString(16).padStart(16, '0')
}
