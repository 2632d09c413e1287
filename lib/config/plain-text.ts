// Controls that a terminal would obey, and the marks that reorder a line.
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g

export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Spells out control characters, so that a terminal shows them and does not obey them. */
export function plainText(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(CONTROLS, escapeCharacter)
}

/** A name, whole and on one line. */
export function spelledOut(name: string): string {
  return plainText(name.replace(/[\t\r\n]/g, escapeCharacter))
}

export function oneLine(text: string, length = 100): string {
  const line = plainText(text.slice(0, length * 4))
    .replace(/\s+/g, ' ')
    .trim()
  if (line.length <= length) return line
  const characters = Array.from(line)
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line
}

export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/(?<![aeiou])y$/, 'ie')}s`}`
}

/** Breaks between words. Where that would leave a line less than half full, the rest stays whole. */
export function wrapLine(line: string, width: number): string[] {
  const lines: string[] = []
  let rest = line
  while (rest.length > width) {
    const space = rest.lastIndexOf(' ', width)
    if (space < width / 2) break
    lines.push(rest.slice(0, space))
    rest = rest.slice(space + 1)
  }
  return [...lines, rest]
}
