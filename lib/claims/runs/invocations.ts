// Which checks a command starts: a known tool, or a project's script, behind any launcher.
import type { ClaimKind } from '../../../schemas/claims.ts'
import type { Scope } from './check.ts'
import { folderAfter } from './line/steps.ts'
import { goTest, goTestOfOnePackage } from './readers/go.ts'
import type { Reader } from './readers/reader.ts'
import { pytest, uncapturedPytest } from './readers/scripting.ts'
import { scopeOf } from './scope.ts'
import { ANY_SYNTAX, TOOLS } from './tools.ts'

export interface Invocation {
  runner: string
  /** Absent for a script such as `check` or `ci`, where only the output tells. */
  kind?: ClaimKind
  scope: Scope
  /** Absent for a script, which may run anything. */
  reader?: Reader
}

const LAUNCHER =
  /^(?:npx|bunx|pnpx|uvx|xvfb-run|cross-env|c8|nyc|(?:npm|pnpm|yarn|bun|bundle|mise) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pdm|hatch|pipx|coverage) run|go tool|python[\d.]*(?= )|(?:ba|z)?sh(?= ))(?= |$)/
const LAUNCHER_VALUED = /^(?:-p|--package|--with|--python|--extra|--group|--from|--project|-W|-X)$/
const SCRIPT_RUNNER = /^(?:npm|pnpm|yarn|bun|make|just|mise|task|turbo|nx|rake|deno|composer)$/
const FOLDER_FLAG = /^(?:-C|--prefix|--dir|--cwd|--directory)$/
const PACKAGE_FLAG = /^(?:-w|--workspace|-F|--filter)$/
const RUNS_NOTHING =
  /^(?:--help|-h|--version|--collect-only|--co|--listTests|--list|--list-tests|--dry-run|--init|--showConfig|--print-config|--watch|--watchAll)$/
const ALIASES = new Map([
  ['py.test', 'pytest'],
  ['mvnw', 'mvn'],
  ['gradlew', 'gradle'],
  ['tsx', 'node'],
  ['vue-tsc', 'tsc'],
  ['tsgo', 'tsc'],
  ['basedpyright', 'pyright'],
  ['webpack-cli', 'webpack'],
  ['gmake', 'make'],
])

/** What a script's name says that it checks. `any` is for names such as `ci`. */
export function kindOfScript(name: string): ClaimKind | 'any' | undefined {
  const words = ` ${name
    .toLowerCase()
    .split(/[^a-z\d]/)
    .join(' ')} `
  if (
    / (?:watch|dev|serve|clean|setup|install|gen|generate|seed|create|update|harness|helpers?|data|env|db|up|down|list|report) /.test(
      words,
    )
  )
    return undefined
  if (/ (?:typecheck|type check|check types|tsc|mypy|pyright) |^ (?:(?:test|lint) )?types $/.test(words))
    return 'types'
  if (/ (?:lint|eslint|clippy|vet|rubocop) /.test(words)) return 'lint'
  if (/^ (?:build|compile) /.test(words)) return 'build'
  if (/ (?:tests?|specs?|runtests|e2e|pytest|jest|vitest) |^ (?:t|coverage) $/.test(words)) return 'tests'
  if (/ (?:build|compile) /.test(words)) return 'build'
  return /^ (?:run )?(?:checks?|ci|verify|validate|all|precommit|pre commit)(?: all)? $/.test(words)
    ? 'any'
    : undefined
}

export function invocationsOf(command: readonly string[], folder: string | undefined): Invocation[] {
  if (command.some((word) => RUNS_NOTHING.test(word))) return []
  let words = command
  for (let depth = 0; depth < 4; depth++) {
    const [path = '', ...rest] = words
    const program = path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)@[\w.^~]*$/, '')
    const name = ALIASES.get(program) ?? program
    const args = name === 'cargo' && rest[0]?.startsWith('+') ? rest.slice(1) : rest
    const tools = toolsFor(name, args, folder)
    if (tools.length > 0) return tools
    const launcher = LAUNCHER.exec(`${name} ${args[0] ?? ''}`)?.[0]
    if (launcher && !/^-[cn]$/.test(args[0] ?? ''))
      words = launched(launcher.includes(' ') ? args.slice(1) : args)
    else if (SCRIPT_RUNNER.test(name)) return scriptsFor(name, args, folder)
    else if (name === 'node' && args[0]?.includes('/')) words = args
    else return ownScript(depth > 0 || path.includes('/'), name, args, folder)
  }
  return []
}

function launched(args: readonly string[]): readonly string[] {
  const dashes = args.indexOf('--')
  // `mise exec go@1 -- go test`
  if (
    dashes > 0 &&
    args.slice(0, dashes).every((word) => /.@/.test(word)) &&
    !args[dashes + 1]?.startsWith('-')
  )
    return args.slice(dashes + 1)
  let at = 0
  while (/^-|^\w+=/.test(args[at] ?? '')) at += LAUNCHER_VALUED.test(args[at] ?? '') ? 2 : 1
  return args.slice(at)
}

function toolsFor(program: string, args: readonly string[], folder: string | undefined): Invocation[] {
  const line = `${[program, ...args].join(' ').slice(0, 2000)} `
  return TOOLS.flatMap((tool) => {
    if (!line.startsWith(`${tool.name} `) || tool.when?.test(line.slice(tool.name.length).trim()) === false)
      return []
    const own = args.slice(tool.name.split(' ').length - 1)
    const scope = scopeOf(own, tool, folder)
    // Go's default is the one package in this folder, where other tools take everything below it.
    if (program === 'go' && scope.paths.length === 0 && !own.includes('./...')) scope.paths.push('.')
    const isOne =
      tool.reader === goTest &&
      scope.paths.length === 1 &&
      !/\.\.\.|[$*`]/.test(scope.paths.join()) &&
      !own.includes('./...')
    const isUncaptured =
      tool.reader === pytest && own.some((word) => /^-[vqx]*s[vqx]*$|^--capture=no$/.test(word))
    const reader = isOne ? goTestOfOnePackage : isUncaptured ? uncapturedPytest : tool.reader
    return [{ runner: tool.name, kind: tool.kind, scope, reader }]
  })
}

function scriptsFor(runner: string, args: readonly string[], start: string | undefined): Invocation[] {
  const takesSeveral = /^(?:make|just|task|turbo|rake)$/.test(runner)
  const targets: string[] = []
  const packages: string[] = []
  const passedOn: string[] = []
  let folder = start
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? ''
    const [flag = ''] = word.split('=', 1)
    const takeValue = (): string => (flag === word ? (args[++at] ?? '') : word.slice(flag.length + 1))
    const isOurs = !passedOn.includes('--') && (targets.length === 0 || takesSeveral || runner === 'npm')
    if (!isOurs || word === '--') passedOn.push(word)
    else if (FOLDER_FLAG.test(flag)) folder = folderAfter(folder, takeValue())
    else if ((PACKAGE_FLAG.test(flag) && `${runner}${flag}` !== 'pnpm-w') || word === 'workspace')
      packages.push(takeValue())
    else if (runner === 'make' && /^-[nq]$/.test(word)) return []
    else if (runner === 'make' && word === '-f') at++
    else if (/^\w+=/.test(word))
      passedOn.push(...(/^(?:TEST|RUN|PKG|ARGS|FILE|K\b)/.test(word) ? [word.slice(flag.length + 1)] : []))
    else if (/^-|^\d+$/.test(word) || (targets.length === 0 && /^(?:run|run-script|r|task)$/.test(word))) {
      if (word === 'run' && runner === 'npm' && args[at + 1] === 'ci') targets.push(args[++at] ?? '')
    } else if (word === 'ci' && runner === 'npm') return []
    else
      (targets.length === 0 ||
      (takesSeveral && (runner === 'make' || kindOfScript(word)) && !/[./]/.test(word))
        ? targets
        : passedOn
      ).push(word)
    if (passedOn.length > 200) break
  }
  if (targets.length === 0 && runner === 'make') targets.push('all')
  return targets.slice(0, 8).flatMap((suite) => {
    // These run a package's program when there is no script of that name.
    const tools = /^(?:pnpm|yarn|bun)$/.test(runner)
      ? packageProgram(suite === 'exec' ? passedOn : [suite, ...passedOn], folder)
      : []
    const found =
      tools.length > 0
        ? tools
        : script(
            runner,
            runner === 'make' && suite === 'all' ? 'build' : kindOfScript(suite),
            suite === 't' ? 'test' : suite,
            passedOn,
            folder,
          )
    for (const { scope } of found) scope.paths.unshift(...packages)
    return found
  })
}

function packageProgram([name = '', ...args]: readonly string[], folder: string | undefined): Invocation[] {
  return toolsFor(ALIASES.get(name) ?? name, args, folder)
}

function ownScript(
  isFile: boolean,
  name: string,
  args: readonly string[],
  folder: string | undefined,
): Invocation[] {
  if (name === 'tox' || name === 'nox') return script(name, 'any', name, [], folder)
  if (!isFile || !/^[\w.-]+$/.test(name)) return []
  const stem = name.replace(/\.(?:sh|bash|py|rb|[cm]?[jt]s)$/, '')
  // A file such as `test_login.py` or `try-build.sh` may be a scratch script, and its status says little.
  const isRunner =
    /^(?:run[-_]?)?(?:all[-_])?(?:(?:unit|integration|e2e)[-_])?(?:tests?|specs?|lint|build|typecheck|checks?|ci|verify)(?:[-_]all)?$/.test(
      stem,
    )
  if (isRunner)
    return name === 'test' && args[0]?.startsWith('-')
      ? []
      : script(name, kindOfScript(stem), name, args, folder)
  return /^test_|[._](?:test|spec)$/.test(stem) ? [{ runner: name, scope: scopeOf([name], {}, folder) }] : []
}

function script(
  runner: string,
  kind: ClaimKind | 'any' | undefined,
  suite: string,
  args: readonly string[],
  folder: string | undefined,
): Invocation[] {
  return kind
    ? [
        {
          runner,
          kind: kind === 'any' ? undefined : kind,
          scope: { ...scopeOf(args, ANY_SYNTAX, folder), suite },
        },
      ]
    : []
}
