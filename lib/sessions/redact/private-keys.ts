import { REDACTED } from './marker.ts'

/** Above an 8,192-bit key with a line number and quotes on each line. */
const LONGEST_KEY = 16_384
const HEADER = /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d{1,3})/
const FOOTER = /-----END |Private-MAC:/

/** Escapes come first so that their letter is not taken for the key's. */
const RUN = /(?<!\\)\\+[nrt]|[A-Za-z0-9/][\w+/=]*/g
/** Of a key that was cut short: full lines, with line numbers, quotes or escapes between them. */
const FULL_LINES = /^(?:(?:\\+[nr]|[^A-Za-z\\]){1,24}[A-Za-z0-9+/=]{32,})+/

function blank(body: string): string {
  return body.replace(RUN, (run) => (/^\\|^\d{1,6}$|^REDACTED$/.test(run) ? run : REDACTED))
}

function redactBody(rest: string): string {
  const head = rest.slice(0, LONGEST_KEY)
  const footer = head.search(FOOTER)
  // Code that only names the two lines has brackets or sentences between them.
  const isKey = footer >= 0 && !/[(){};`]|[a-z] [a-z]+ [a-z]/.test(head.slice(0, footer))
  const end = isKey ? footer : (FULL_LINES.exec(head)?.[0].length ?? 0)
  return blank(rest.slice(0, end)) + rest.slice(end)
}

/** The armour and the line breaks stay, so a diff still shows that a key is there. */
export function redactPrivateKeys(text: string): string {
  return text
    .split(HEADER)
    .map((piece, index) => (index > 0 && index % 2 === 0 ? redactBody(piece) : piece))
    .join('')
}
