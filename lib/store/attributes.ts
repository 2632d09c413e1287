/** Media whose first bytes can pass for text, which `git show` would print. Git knows the rest by a zero byte. */
const MEDIA_LIKE_TEXT = ['pdf', 'eps', 'ps', 'ai', 'hdr', 'ppm', 'pgm', 'gltf', 'obj', 'ply', 'stl']

export const ATTRIBUTES_FILE = 'info/attributes'

export function attributes(): string {
  const inAnyCase = (ending: string): string =>
    ending.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`)
  const chunks = '[0-9][0-9][0-9][0-9]'
  return [...MEDIA_LIKE_TEXT.map((ending) => `*.${inAnyCase(ending)}`), chunks]
    .map((name) => `${name} -diff\n`)
    .join('')
}
