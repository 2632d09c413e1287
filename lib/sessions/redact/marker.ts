/** Stands where a secret stood. It needs no escape in JSON, and redacting it again changes nothing. */
export const REDACTED = '[REDACTED]'

/** Stands for the whole content of a secret file. */
export const WITHHELD = '[REDACTED: secret file]'

/** Stands for a transcript's line that is not kept, so that the later ones keep their numbers. */
export const OMITTED_LINE = '{"type":"omitted"}'

export function withoutValues(text: string, values: readonly string[]): string {
  return values.reduce((rest, value) => rest.replaceAll(value, REDACTED), text)
}
