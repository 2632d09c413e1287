const DIGIT = 0x10000

/** The positions of whole numbers, from the least. By radix, since comparing takes seconds for a million. */
export function orderOf(keys: Float64Array): Uint32Array {
  let [order, next] = [new Uint32Array(keys.length), new Uint32Array(keys.length)]
  const digits = new Uint16Array(keys.length)
  let greatest = 0
  for (let position = 0; position < keys.length; position++) {
    order[position] = position
    greatest = Math.max(greatest, keys[position] ?? 0)
  }
  for (let scale = 1; scale <= greatest; scale *= DIGIT) {
    const starts = new Uint32Array(DIGIT + 1)
    for (let position = 0; position < keys.length; position++) {
      const digit = (digits[position] = ((keys[position] ?? 0) / scale) & (DIGIT - 1))
      starts[digit + 1] = (starts[digit + 1] ?? 0) + 1
    }
    for (let digit = 0; digit < DIGIT; digit++)
      starts[digit + 1] = (starts[digit + 1] ?? 0) + (starts[digit] ?? 0)
    for (let place = 0; place < keys.length; place++) {
      const position = order[place] ?? 0
      const digit = digits[position] ?? 0
      const start = starts[digit] ?? 0
      next[start] = position
      starts[digit] = start + 1
    }
    ;[order, next] = [next, order]
  }
  return order
}
