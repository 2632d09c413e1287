import type { Readable } from 'node:stream'

/** Unlike `readline`, it holds no more of a line than `longest`, so one that never ends cannot fill the memory. */
export function readLines(input: Readable, longest: number, onLine: (line: string) => void): void {
  let line = ''
  let endedInReturn = false
  input.setEncoding('utf8').on('data', (text: string) => {
    const pieces = text.slice(endedInReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/)
    endedInReturn = text.endsWith('\r')
    for (const [position, piece] of pieces.entries()) {
      if (position > 0) {
        onLine(line)
        line = ''
      }
      line += piece.slice(0, longest - line.length)
    }
  })
  input.on('end', () => line && onLine(line))
}
