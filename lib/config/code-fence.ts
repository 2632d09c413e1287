/** Backticks that Markdown will not take for the end of this code. */
export function fenceFor(code: string, shortest: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(shortest, longest + 1))
}
