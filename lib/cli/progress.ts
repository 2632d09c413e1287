import { isatty } from 'node:tty'
import { printError } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'

export interface Progress {
  show(line: string): void
  end(): void
}

/** On standard error, a terminal's line is redrawn once the work has taken a second, and a log gets one every five. */
export function createProgress(): Progress {
  const onTerminal = isatty(2)
  let nextAt = performance.now() + (onTerminal ? 1000 : 5000)
  let drawn = false
  return {
    show(line) {
      if (performance.now() < nextAt) return
      nextAt = performance.now() + (onTerminal ? 100 : 5000)
      if (!onTerminal) return printError(oneLine(line))
      process.stderr.write(`\r${oneLine(line, Math.max(20, (process.stderr.columns || 80) - 1))}\x1b[K`)
      drawn = true
    },
    end() {
      if (drawn) process.stderr.write('\r\x1b[K')
      drawn = false
    },
  }
}
