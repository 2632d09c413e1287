// Type checkers, linters and bundlers. Warnings that leave a tool's exit status at 0 are a pass.
import { byLines, type Reader } from './reader.ts'

export const tsc: Reader = byLines({
  passed: /Found 0 errors\./,
  failed: /^Found [1-9]\d* errors?(?:\.$| in (?:\d+ files\.|the same file|\S+:\d+$))/,
  // These say that the compiler was called wrongly, or found nothing to check.
  empty: /^error TS(?:18003|5023|5025|5057|5058|5083|5112|6053):|^tsc: The TypeScript Compiler/,
  sign: /^\S[^:]*(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: /,
  isSilent: true,
})

export const mypy: Reader = byLines({
  passed: /^Success: no issues found in \d+ source file/,
  failed: /^Found \d+ errors? in \d+ files? \(/,
  sign: /^[^\s:]+\.pyi?:\d+(?::\d+)?: error: /,
})

export const pyright: Reader = byLines({
  passed: /^0 errors, \d+ warnings?, \d+ (?:informations?|notes?)/,
  failed: /^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)/,
  sign: /^ +\S+\.pyi?:\d+:\d+ - error: /,
})

const eslintLines = byLines({
  passed: /^✖ \d+ problems? \(0 errors/,
  failed: /^✖ \d+ problems? \([1-9]|^ESLint found too many warnings/,
  sign: /^ +\d+:\d+ +error {2}/,
})

/** After a count of warnings, `--max-warnings` may still fail the run. */
function withWarningLimit({ read }: Reader, alarm: string): Reader['read'] {
  return (lines, view) => {
    const reading = read(lines, view)
    const last = reading.summaries.at(-1)
    const mayBeOver = view.losesEnd || view.losesErrors || !view.keeps(alarm)
    if (last?.outcome === 'passed' && mayBeOver) last.outcome = 'partial'
    return reading
  }
}

export const eslint: Reader = {
  read: withWarningLimit(eslintLines, 'ESLint found too many warnings (maximum: 0).'),
  isSilent: true,
}

export const oxlint: Reader = byLines({
  passed: /^Found \d+ warnings? and 0 errors/,
  failed: /^Found \d+ warnings? and [1-9]\d* errors?|^Exceeded maximum number of warnings/,
  sign: /^ {2}[x×] [\w-]+\([\w/-]+\): |^[^\s:]+:\d+:\d+: error [\w-]+\(/,
  isSilent: true,
})

const biomeLines = byLines({
  passed: /^Checked [1-9]\d* files? in \S+\. /,
  failed: /^Found [1-9]\d* errors?\.$|^ +[×✖] Some (?:errors|warnings) were emitted/,
  empty: /^Checked 0 files|No files were processed/,
})

export const biome: Reader = { read: withWarningLimit(biomeLines, 'Found 1 error.') }

export const ruff: Reader = byLines({
  passed: /^All checks passed!$|^Found \d+ errors? \(\d+ fixed, 0 remaining\)|^\d+ files? already formatted$/,
  failed:
    /^Found \d+ errors?(?:\.$| \(\d+ fixed, [1-9])|^\[\*\] \d+ fixable with|^\d+ files? would be reformatted/,
  sign: /^[^\s:]+\.pyi?:\d+:\d+: [A-Z]+\d+ |^Would reformat: /,
})

export const flake8: Reader = byLines({ sign: /^[^\s:]+\.py:\d+:\d+: (?!E902)[A-Z]+\d+ /, isSilent: true })

const pylintLines = byLines({
  passed: /^Your code has been rated at 10\.00\/10/,
  sign: /^[^\s:]+\.py:\d+:\d+: [CRWEF]\d{4}: /,
})

export const pylint: Reader = {
  // In a large project a few messages round to a full score.
  read(lines, view) {
    const reading = pylintLines.read(lines, view)
    return reading.signs.length > 0 ? { ...reading, summaries: [] } : reading
  },
}

export const golangciLint: Reader = byLines({
  passed: /^0 issues\.$/,
  failed: /^[1-9]\d* issues:$/,
  sign: /^[^\s:]+\.go:\d+(?::\d+)?: .* \([a-z\d]+\)$|^\* [a-z\d]+: [1-9]\d*$/,
  isSilent: true,
})

export const rubocop: Reader = byLines({
  passed:
    /^[1-9]\d* files? inspected, (?:no offenses detected|(\d+) offenses? detected, \1 offenses? corrected)/,
  failed: /^\d+ files? inspected, (\d+) offenses? detected(?!, \1 offenses? corrected)/,
  empty: /^0 files inspected/,
  sign: /^[^\s:]+:\d+:\d+: [CWEF]: (?!\[Corrected\])/,
})

export const shellcheck: Reader = byLines({
  sign: /\^ SC\d{4}\b|\^-- SC\d{4}\b|^[^\s:]+:\d+:\d+: \w+: .*\[SC\d{4}\]$|^ +https:\/\/www\.shellcheck\.net\/wiki\/SC/,
  isSilent: true,
})

export const prettier: Reader = byLines({
  passed: /^All matched files use (?:Prettier code style!|the correct format)/,
  failed: /^\[warn\] Code style issues found|^Format issues found in /,
  sign: /^\[warn\] \S+\.\w+$/,
})

export const vite: Reader = byLines({
  passed: /^✓ built in \d/,
  failed: /^error during build:|^[x✗] Build failed in \d/,
})

export const webpack: Reader = byLines({
  passed: /^webpack (?:[\d.]+ )?compiled (?:successfully|with \d+ warnings?)/,
  failed: /^webpack (?:[\d.]+ )?compiled with \d+ errors?/,
  sign: /^ERROR in \S/,
})

// "Compiled successfully" comes before its type check and its pages, so only the legend of the routes is a pass.
export const next: Reader = byLines({
  passed: /^[○ƒ●λ] +\((?:Static|Dynamic|SSG|Server)\) /,
  failed: /^Failed to compile\.$|^> Build (?:error occurred|failed because)/,
})

export const cCompiler: Reader = byLines({ sign: /^[^\s:]+\.(?:c|cc|cpp|h|hpp):\d+:\d+: (?:fatal )?error: / })
