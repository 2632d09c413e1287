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

/** A refusal by the file system becomes the user's to act on. Anything else stays what it is. */
export function exportFailure(folder: string, error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error
  return new UserError(
    'cannot-write',
    `Cannot write the export to ${folder}: ${error.message}. Name another folder, or free some space.`,
  )
}
