// Agents print markers and `$?` to learn how a step ended.

const STATUS = /\$\?|\$\{\?\}|\$\{PIPESTATUS\[0\]\}|\$\{?pipestatus\[1\]\}?/

function textOf([name, ...rest]: readonly string[]): string | undefined {
  return name === 'echo'
    ? rest
        .filter((word) => !/^-[en]+$/.test(word))
        .join(' ')
        .trim()
    : undefined
}

/** The line that an `echo` prints, if that is known beforehand. */
export function echoedText(words: readonly string[]): string | undefined {
  const text = textOf(words)
  return text === undefined || /[$`]/.test(text) ? undefined : text
}

/** Whether this `echo` may have printed the line. */
export function printedBy(words: readonly string[]): (line: string) => boolean {
  const [before, after] = textOf(words)?.split(STATUS) ?? []
  if (before === undefined) return () => false
  if (after === undefined) return (line) => line === before
  return (line) =>
    line.startsWith(before) &&
    line.endsWith(after) &&
    /^\d{1,3}$/.test(line.slice(before.length, line.length - after.length))
}

/** What `echo "exit: $?"` printed. `isOfFirst` is for the status of a pipeline's first command. */
export function echoedStatus(
  words: readonly string[],
  output: readonly string[],
): { status: number; isOfFirst: boolean } | undefined {
  const variable = STATUS.exec(textOf(words) ?? '')
  if (!variable) return undefined
  // With two such lines that differ, there is no telling which is this one's.
  const [line, rival] = new Set(output.filter(printedBy(words)))
  if (line === undefined || rival !== undefined) return undefined
  return { status: Number.parseInt(line.slice(variable.index), 10), isOfFirst: !variable[0].includes('?') }
}
