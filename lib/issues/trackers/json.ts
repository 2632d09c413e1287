// Reading JSON of which nothing is promised.

/** Undefined wherever the path ends early. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce(
    (parent, key) =>
      typeof parent === 'object' && parent ? (parent as Record<string, unknown>)[key] : undefined,
    value,
  )
}

/** The first of these fields that holds any text. */
export function textAt(value: unknown, ...keys: string[]): string | undefined {
  return keys
    .map((key) => at(value, key))
    .find((text): text is string => typeof text === 'string' && /\S/.test(text))
    ?.toWellFormed()
}

/** NaN unless it is a number, or the text of one. */
export function numberAt(value: unknown, ...path: string[]): number {
  const found = at(value, ...path)
  return typeof found === 'number' || typeof found === 'string' ? Number(found) : NaN
}

export function listAt(value: unknown, key: string): unknown[] {
  const list = at(value, key)
  return Array.isArray(list) ? list : []
}
