/** Stands where a secret stood. It needs no escape in JSON, and redacting it again changes nothing. */
export const REDACTED = '[REDACTED]'

/** Stands for the whole content of a secret file. */
export const WITHHELD = '[REDACTED: secret file]'
