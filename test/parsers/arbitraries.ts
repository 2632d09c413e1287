import fc from 'fast-check'

/** Text made of a format's own pieces, with any other characters between them. */
export function textOf(...pieces: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  )
  return fc.array(piece, { maxLength: 16, size: 'max' }).map((parts) => parts.join(''))
}

const ODD = [undefined, null, '', ' ', '\0', '\ud800', '..', '__proto__', 'constructor', -1, 0.5, 2 ** 60]

export function* fieldsOf(value: unknown): Generator<[Record<string, unknown>, string]> {
  if (typeof value !== 'object' || value === null) return
  for (const [key, inner] of Object.entries(value)) {
    yield [value as Record<string, unknown>, key]
    yield* fieldsOf(inner)
  }
}

/** One of the samples with a field or two replaced, by an odd value or by that of another field. */
export function damaged(...samples: object[]): fc.Arbitrary<object> {
  const known = samples.flatMap((sample) => [...fieldsOf(sample)]).map(([holder, key]) => holder[key])
  const value = fc.oneof(
    fc.constantFrom<unknown>(...ODD, { toString: 1 }, [null]),
    fc.constantFrom(...known),
    fc.jsonValue({ maxDepth: 1 }),
  )
  const changes = fc.array(fc.tuple(fc.nat(), value), { minLength: 1, maxLength: 2 })
  return fc.tuple(fc.constantFrom(...samples), changes).map(([sample, replacements]) => {
    const copy = structuredClone(sample)
    const fields = [...fieldsOf(copy)]
    for (const [at, replacement] of replacements) {
      const [holder, key] = fields[at % fields.length]
      holder[key] = structuredClone(replacement)
    }
    return copy
  })
}
