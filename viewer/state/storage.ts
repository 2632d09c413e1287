/** Storage may be full, or forbidden. */
export function tolerate(useStorage: () => void): void {
  try {
    useStorage()
  } catch (error) {
    console.warn(error)
  }
}

export function readStored<Value>(key: string): Value | undefined {
  let value: Value | undefined
  tolerate(() => (value = (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? undefined))
  return value
}

/** `undefined` removes it. */
export function writeStored(key: string, value: unknown): void {
  tolerate(() => {
    if (value === undefined) localStorage.removeItem(key)
    else localStorage.setItem(key, JSON.stringify(value))
  })
}
