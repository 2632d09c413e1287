import { version } from '../../package.json'

export const VERSION: string = version

export function isOlderVersion(other: string): boolean {
  const [theirs, ours] = [other, VERSION].map((text) =>
    text.replace(/\d+/g, (digits) => digits.padStart(8, '0')),
  )
  return (theirs ?? '') < (ours ?? '')
}
