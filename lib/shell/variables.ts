/** Stands for text that is known only when the line runs. */
export const UNKNOWN = '\0'

/** Caps on what is tracked, so that `a=$a$a` repeated cannot blow up. */
export const MAX_VALUES = 64
const MAX_VARIABLES = 256
const KEPT_AT_EACH_END = 24

/** The values that each variable may have at one point in a line. */
export interface Variables {
  get(name: string): readonly string[]
  set(name: string, values: readonly string[]): void
  /** Runs over code that may be skipped: afterwards a variable has either its old or its new values. */
  maybe(visit: () => void): void
}

export function createVariables(): Variables {
  const known = new Map<string, readonly string[]>()
  let overwritten: Map<string, readonly string[]> | undefined

  function get(name: string): readonly string[] {
    // The name is all there is to go by in `open "$BASE_URL/a.pdf"`.
    return known.get(name) ?? [/url|uri$|host/i.test(name) ? `${UNKNOWN}://` : UNKNOWN]
  }

  function set(name: string, values: readonly string[]): void {
    if (known.size >= MAX_VARIABLES && !known.has(name)) return
    if (overwritten && !overwritten.has(name)) overwritten.set(name, get(name))
    const distinct = [...new Set(values.map(abbreviate))]
    known.set(name, distinct.length > 0 && distinct.length <= MAX_VALUES ? distinct : [UNKNOWN])
  }

  function maybe(visit: () => void): void {
    const outer = overwritten
    const inner = new Map<string, readonly string[]>()
    overwritten = inner
    visit()
    overwritten = outer
    for (const [name, before] of inner) {
      const after = get(name)
      known.set(name, before)
      set(name, [...before, ...after])
    }
  }

  return { get, set, maybe }
}

/** Only the start (a scheme, a dash) and the end (the extension) of a value are ever judged. */
function abbreviate(value: string): string {
  if (value.length <= 2 * KEPT_AT_EACH_END) return value
  return value.slice(0, KEPT_AT_EACH_END) + UNKNOWN + value.slice(-KEPT_AT_EACH_END)
}
