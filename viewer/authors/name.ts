const LONGEST_NAME = 60

/** An author's or a machine's name is anyone's text. This keeps it from reordering, or crowding out, the words around it. */
export function safeName(name: string): string {
  const letters = Array.from(name.replace(/\p{C}/gu, '').trim() || '?')
  return `\u2068${letters.slice(0, LONGEST_NAME).join('')}${letters.length > LONGEST_NAME ? '…' : ''}\u2069`
}
