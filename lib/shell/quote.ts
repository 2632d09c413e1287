/** One shell word with exactly this value. zsh expands a leading `=`, so that one is quoted too. */
export function quote(word: string): string {
  const isSafe = /^[\w@%+=:,./-]+$/.test(word) && !/(?:^|[=:])=/.test(word)
  if (isSafe) return word
  if (word === '') return "''"
  return word.replace(/'|[^']+/g, (run) => (run === "'" ? "\\'" : `'${run}'`))
}
