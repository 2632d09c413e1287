/** A map that forgets its oldest entries, so that no transcript can make it grow without end. */
export class Recent<Value> {
  private readonly size: number
  private newer = new Map<string, Value>()
  private older = new Map<string, Value>()

  /** It holds at least the last `size` entries, and at most twice as many. */
  constructor(size: number) {
    this.size = size
  }

  get(key: string): Value | undefined {
    return this.newer.get(key) ?? this.older.get(key)
  }

  set(key: string, value: Value): void {
    if (this.newer.size >= this.size) [this.older, this.newer] = [this.newer, new Map()]
    this.newer.set(key, value)
  }

  take(key: string): Value | undefined {
    const value = this.get(key)
    this.newer.delete(key)
    this.older.delete(key)
    return value
  }

  values(): Value[] {
    return [...this.older.values(), ...this.newer.values()]
  }
}
