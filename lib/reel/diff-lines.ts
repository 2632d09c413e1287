/** A diff's lines without the indentation that they all share, which would only push them out of view. */
export function withoutCommonIndent(lines: readonly string[]): string[] {
  const spaced = lines.map((line) => line.replaceAll('\t', '  '))
  const indent = Math.min(...spaced.map((line) => line.slice(1).search(/\S/)).filter((at) => at >= 0))
  return spaced.map((line) => line.slice(0, 1) + line.slice(1 + indent))
}
