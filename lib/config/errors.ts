/** A failure that the user can act on. The message names the cause and the next step. */
export class UserError extends Error {
  readonly code: string

  constructor(code: string, message: string) {
    super(message)
    this.code = code
  }
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Runs a file operation for which the given error codes are an ordinary outcome. */
export function tolerating<T>(codes: readonly string[], action: () => T): T | undefined {
  try {
    return action()
  } catch (error) {
    if (codes.includes(codeOf(error) ?? '')) return undefined
    throw error
  }
}

export function unlessMissing<T>(action: () => T): T | undefined {
  return tolerating(['ENOENT', 'ENOTDIR'], action)
}
