/** Files are taken all at once or not at all, so two holders can never wait for each other. */
export class FileLocks {
  private readonly held = new Map<string, Promise<void>>()

  async holding<T>(paths: readonly string[], job: () => Promise<T>): Promise<T> {
    const busy = (): Promise<void>[] => paths.flatMap((path) => this.held.get(path) ?? [])
    while (busy().length > 0) await Promise.all(busy())
    let release = (): void => {}
    const released = new Promise<void>((resolve) => (release = resolve))
    for (const path of paths) this.held.set(path, released)
    try {
      return await job()
    } finally {
      for (const path of paths) this.held.delete(path)
      release()
    }
  }
}
