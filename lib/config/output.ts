// Straight to the descriptor: `process.stdout` loads streams, and returns before the bytes are out.
import { writeSync } from 'node:fs'
import { tolerating } from './errors.ts'
import { escapeCharacter, plainText } from './plain-text.ts'

/** For a pipe that its other end made non-blocking, and that is not ready. */
export function pauseBriefly(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
}

/** For text that has been made plain already. */
export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text)
  for (let written = 0; written < bytes.length;) {
    const count = tolerating(['EAGAIN'], () => writeSync(descriptor, bytes, written))
    if (count === undefined) pauseBriefly()
    else written += count
  }
}

export function print(text: string): void {
  writeAll(1, `${plainText(text)}\n`)
}

export function printError(text: string): void {
  writeAll(2, `${plainText(text)}\n`)
}

export function jsonText(value: unknown): string {
  return plainText(JSON.stringify(value).replace(/[\u2028\u2029]/g, escapeCharacter))
}

export function printJson(value: unknown): void {
  writeAll(1, `${jsonText(value)}\n`)
}
