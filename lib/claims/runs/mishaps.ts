// Output which says that a check never ran, or never finished. Neither is a failure of the code.

const NOT_RUN =
  /command not found|: no matches found: |: not found$|is not recognized as an|^(?:\S*sh|env|timeout|\(eval\)|cd|\S*python[\d.]*|make)(?:\[\d\])?:.*(?:[Nn]o such file or directory|[Pp]ermission denied|can't cd|No module named)|[Mm]issing script|ERR_PNPM_NO_SCRIPT|Command "[^"]+" not found|Script not found|No rule to make target|no makefile found|[Jj]ustfile does not contain|^mise ERROR (?!task failed)|could not determine executable|npx canceled|^npm (?:error|ERR!) (?:code E(?:NOENT|404)|enoent)|no test specified|Failed to spawn|^error: no such command|could not find `Cargo\.toml`|^go: (?:cannot find main|go\.mod file not found)|does not contain main module|^no Go files in |directory not found$|^flag provided but not defined|(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid|bad) (?:option|flag|argument)s?\b|^error: unexpected argument|^Oops! Something went wrong|parallel golangci-lint is running|can't load config|Could not resolve (?:dependencies|all )|could not be resolved|no POM in this directory|^Task '[^']+' not found|MSB1003|This is not the tsc command|Executable doesn't exist at|^Could not find '|No files matching the pattern|openBinaryFile: does not exist/
const UNFINISHED =
  /^Command timed out|^command timed out after|^!+ KeyboardInterrupt|^KeyboardInterrupt$|^signal: (?:interrupt|killed|terminated)$|^(?:Terminated|Killed)(?:: \d+)?$|^\^C|^\[Request interrupted|\] (?:Interrupt|Terminated|Killed)(?:: \d+)?$|Timeout exceeded: try increasing/
/** A test may print such words itself, so they count only near the ends of the output. */
const NEAR = 12

function nearEnds(lines: readonly string[]): readonly string[] {
  return lines.length > 2 * NEAR ? [...lines.slice(0, NEAR), ...lines.slice(-NEAR)] : lines
}

export function whyNotRun(lines: readonly string[]): string | undefined {
  return nearEnds(lines).find((line) => NOT_RUN.test(line))
}

export function whyUnfinished(lines: readonly string[]): string | undefined {
  return nearEnds(lines).find((line) => UNFINISHED.test(line))
}

/** `timeout`'s own status, and a death by signal. */
export function isInterruption(code: unknown): boolean {
  return typeof code === 'number' && [124, 129, 130, 137, 141, 143].includes(code < 0 ? 128 - code : code)
}
