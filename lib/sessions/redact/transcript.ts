import { redactText } from './text.ts'

/** Redacts one transcript file. Give it the lines in order. */
export class TranscriptRedactor {
  redactLine(line: string): string {
    return redactText(line)
  }
}
