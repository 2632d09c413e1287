function joined(parts: readonly string[], word: string): string {
  return [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(` ${word} `)
}

/** "a, b and c". */
export function listed(parts: readonly string[]): string {
  return joined(parts, 'and')
}

/** "a, b or c". */
export function either(choices: readonly string[]): string {
  return joined(choices, 'or')
}

/** The indented lines of a list's first members, and one that counts the rest. */
export function withRestCounted(lines: readonly string[], total: number): string[] {
  return total > lines.length ? [...lines, `  … and ${total - lines.length} more`] : [...lines]
}
