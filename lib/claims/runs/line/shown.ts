// Which steps of a line put text in front of the agent.
import type { Step } from './steps.ts'

const PRINTS_FILES = /^(?:cat|head|tail|[ef]?grep|rg|sed|awk|less|bat)$/
const SOURCE_FILE = /\.(?:go|mod|[cm]?[jt]sx?|py|rs|rb|java|kt|cs|toml|ya?ml)$|package\.json$/

/** The filters between a step and the agent, by way of a file if need be. Undefined if nothing shows its output. */
export function filtersOf(step: Step, steps: readonly Step[]): string[][] | undefined {
  if (step.file === undefined) return step.filters
  const [printer, another] = steps.slice(steps.indexOf(step) + 1).filter((later) => prints(later, step.file))
  if (!printer) return undefined
  if (another) return [['several views']]
  return [...step.filters, printer.words.filter((word) => word !== step.file), ...printer.filters]
}

/** Whether the line also prints text that may be an old run's: a log, a here-document, a commit. */
export function printsOtherRuns(steps: readonly Step[]): boolean {
  const written = new Set<string | undefined>()
  return steps.some(({ words: [name = '', ...args], file, filters, hasHeredoc }) => {
    const isFresh = args.some((word) => written.has(word))
    if (name !== 'cat' && name !== 'echo') written.add(file)
    for (const words of filters) if (words[0] === 'tee') written.add(words.at(-1))
    if (file !== undefined || isFresh) return false
    if (PRINTS_FILES.test(name))
      return hasHeredoc || !(SOURCE_FILE.test(args.at(-1) ?? '') || args.includes('-i'))
    if (name === 'echo' || name === 'printf') return args.some((word) => /\n|\\n.|\$\(/.test(word))
    return /^(?:gh (?:run|pr|issue|api)|(?:docker|kubectl) logs|curl)\b/.test(`${name} ${args[0]}`)
  })
}

function prints({ words, file }: Step, path: string | undefined): boolean {
  return file === undefined && PRINTS_FILES.test(words[0] ?? '') && words.includes(path ?? '')
}
