// What a shell line does besides the checks that can be read from it.
import { basename, isAbsolute, join } from 'node:path/posix'
import type { Command } from 'unbash'
import { LIMITS } from '../../../schemas/limits.ts'
import type { ClaimKind } from '../../../schemas/claims.ts'
import { parseLine } from '../../shell/parse-line.ts'
import { createVariables, UNKNOWN } from '../../shell/variables.ts'
import { walkCommands } from '../../shell/walk.ts'
import { valuesOf } from '../../shell/words.ts'
import { programStarts } from '../../shell/wrappers.ts'
import { isCodeFile, isScratch } from './code.ts'

/** `unread` may have run a check in a way that cannot be read: any check, or `only` one kind. */
type Doing =
  | { does: 'change'; path: string }
  | { does: 'stash' | 'unstash' | 'format' }
  | { does: 'unread'; only?: ClaimKind }

/** `at` is its place in the line. */
export type Effect = Doing & { at: number; end: number }

const FORMATTER = /\b(?:\w*fmt|format|prettier|black|isort|goimports|gofumpt|spotless:?apply)\b/i
const TASK_RUNNER =
  /^(?:npm|npx|pnpm|yarn|bunx?|deno|make|just|mise|task|rake|bundle|tox|nox|uvx?|poetry|pdm|hatch|pipenv|docker(?:-compose)?|podman|kubectl|ssh|nix(?:-shell)?|bazel|mvnw?|gradlew?|sbt|act|pre-commit|xargs|eval|source|parallel|turbo|nx)$/
const INTERPRETER = /^(?:(?:ba|z)?sh|python[\d.]*|node|tsx|ts-node|ruby|perl|php|java)$/
const ONLY_LOOKS =
  /^(?:cat|ls|ll|grep|egrep|rg|ag|find|fd|head|tail|sed|awk|wc|echo|printf|sort|uniq|cut|tr|jq|diff|cd|pwd|which|type|test|\[|mkdir|touch|chmod|rm|rmdir|mv|cp|ln|tee|stat|file|tree|nl|git|export|set|sleep|true|date|mktemp|dailies)$/
const CHECK_WORD = /test|spec|check|verif|valid|lint|build|\bci\b/i
const WRITES_FILES = /\.write_text\(|writeFileSync\(|File\.write\(|open\([^()\n]{1,200}, *['"][wa]/
const GIT_CHANGES = /^(?:merge|pull|rebase|cherry-pick|revert|apply|am|switch|checkout|restore|reset|rm|mv)$/

/** Paths, or the command itself where it changes files that it does not name. */
function gitEffects(args: readonly string[], change: (paths: readonly string[]) => Doing[]): Doing[] {
  const [verb = '', ...rest] = /^-[cC]$/.test(args[0] ?? '') ? args.slice(2) : args
  const operands = rest.filter((word) => !word.startsWith('-'))
  const has = (flags: RegExp): boolean => rest.some((word) => flags.test(word))
  if (verb === 'stash') {
    if (/^(?:list|show|drop|clear)$/.test(rest[0] ?? '')) return []
    return [{ does: /^(?:pop|apply)$/.test(rest[0] ?? '') ? 'unstash' : 'stash' }]
  }
  if (!GIT_CHANGES.test(verb) || has(/^--(?:check|stat|cached|dry-run)$/)) return []
  if (verb === 'reset' && !has(/^--hard$/)) return []
  if (verb === 'restore' && has(/^--staged$/) && !has(/^--worktree$/)) return []
  if (/^(?:checkout|switch)$/.test(verb) && has(/^-[bBcC]$/) && operands.length === 1) return []
  if (rest.includes('--')) return change(rest.slice(rest.indexOf('--') + 1))
  const namesFiles =
    /^(?:restore|rm|mv)$/.test(verb) || (verb === 'checkout' && /\.[a-z]+$/.test(operands[0] ?? ''))
  return namesFiles ? change(operands) : [{ does: 'change', path: `git ${verb}` }]
}

function filesChangedBy(program: string, args: readonly string[]): readonly string[] {
  const operands = args.filter((word) => word !== '' && !word.startsWith('-'))
  if (/^(?:g?sed|perl)$/.test(program))
    return args.some((word) => /^-[a-zA-Z0]{0,3}i|^--in-place/.test(word))
      ? operands.slice(1).filter((word) => !/^s\W|\s/.test(word))
      : []
  if (program === 'cp') return operands.slice(-1)
  // What has no extension is mostly a program that was built, or a folder of output.
  if (program === 'rm')
    return operands.filter((word) => /\w\.\w+$/.test(word) && !/\.(?:test|exe|o|db|lock|pyc)$/.test(word))
  return program === 'mv' || program === 'tee' ? operands : []
}

function mayRunChecks(word: string, args: readonly string[]): boolean {
  const program = basename(word)
  if (ONLY_LOOKS.test(program)) return false
  if (program === 'go' && /^(?:generate|mod|get)$/.test(args[0] ?? '')) return true
  if (program === 'gh') return args.includes('checks') || args[0] === 'run'
  if (INTERPRETER.test(program) && !/^-[ce]?$/.test(args[0] ?? '-')) return true
  return (
    TASK_RUNNER.test(program) ||
    /^\.\/|\.sh$/.test(word) ||
    CHECK_WORD.test([program, ...args.slice(0, 3)].join(' '))
  )
}

function isNamedForTests([program = '', ...args]: readonly string[]): boolean {
  return (
    /(?:\b|_)tests?(?:\b|_)/.test(program) && !/build|lint|type|install/.test([program, ...args].join(' '))
  )
}

/** It only digests what is piped to it. */
function isFilter(program: string, textBefore: string): boolean {
  return /[^|]\|\s*$/.test(textBefore) && /^(?:python[\d.]*|node|ruby|perl)$/.test(program)
}

export function effectsOf(line: string, startFolder: string, root: string): Effect[] {
  if (line.length > LIMITS.shellLineLength) return [{ does: 'unread', at: 0, end: line.length }]
  const effects: Effect[] = []
  const variables = createVariables()
  let folder = startFolder
  const placed = (path: string): string =>
    isAbsolute(path) || path.startsWith('~') ? path : join(folder, path)
  const isKnown = (path: string): boolean => !path.includes(UNKNOWN) && !path.startsWith('~')
  const change = (paths: readonly string[]): Doing[] =>
    paths
      .map(placed)
      .filter((path) => isKnown(path) && isCodeFile(path, root))
      .map((path) => ({ does: 'change', path }))

  function doingsOf(command: Command): Doing[] {
    const words = [...(command.name ? [command.name] : []), ...command.args].map((word) =>
      word.type === 'Word' ? (valuesOf(word, variables)[0] ?? '') : '',
    )
    const [word = '', ...args] = words.slice(programStarts(words)?.at(-1))
    const program = basename(word)
    if (program === 'cd' || program === 'pushd')
      folder = args[0] === '-' ? startFolder : placed(args[0] ?? '~')
    const targets = command.redirects.flatMap((redirect) =>
      redirect.type === 'Redirect' && /^>>?$/.test(redirect.operator) && redirect.target
        ? valuesOf(redirect.target, variables).filter((path) => /\.\w+$/.test(path))
        : [],
    )
    const doings = change([...targets, ...filesChangedBy(program, args)])
    if (!isKnown(folder) || isScratch(folder, root)) return doings
    if (program === 'git') return [...doings, ...gitEffects(args, change)]
    if (program === 'patch') return [{ does: 'change', path: 'patch' }]
    if (INTERPRETER.test(program) && WRITES_FILES.test(line)) {
      const quoted = Array.from(
        line.slice(command.pos).matchAll(/['"]([\w./-]{1,200}\.\w{1,5})['"]/g),
        ([, path = '']) => path,
      )
      doings.push(...change(quoted.slice(0, 1)))
    }
    if (!ONLY_LOOKS.test(program) && FORMATTER.test([program, ...args.slice(0, 2)].join(' ')))
      doings.push({ does: 'format' })
    else if (
      mayRunChecks(word, args) &&
      !isFilter(program, line.slice(Math.max(0, command.pos - 8), command.pos))
    )
      doings.push({ does: 'unread', only: isNamedForTests([program, ...args]) ? 'tests' : undefined })
    else if (/^(?:go|cargo|dotnet) (?:run|install)$/.test(`${program} ${args[0]}`))
      doings.push({ does: 'unread', only: 'build' })
    return doings
  }

  try {
    walkCommands(parseLine(line), variables, (command) => {
      for (const doing of doingsOf(command)) effects.push({ ...doing, at: command.pos, end: command.end })
    })
  } catch {
    // A line can nest more deeply than the stack allows.
    effects.push({ does: 'unread', at: 0, end: line.length })
  }
  return effects
}
