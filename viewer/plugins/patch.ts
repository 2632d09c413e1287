/** Changes a library's source, and fails the build once a new version no longer has the text. */
export function patched(library: string, source: string, replacements: Record<string, string>): string {
  return Object.entries(replacements).reduce((text, [theirs, ours]) => {
    if (!text.includes(theirs)) throw new Error(`${library} no longer has ${theirs}.`)
    return text.replace(theirs, ours)
  }, source)
}
