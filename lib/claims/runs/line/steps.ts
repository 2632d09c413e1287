// A shell line as the programs that it runs, with what its exit status and its `echo`s tell of each.
import { posix } from 'node:path'
import type { Command, Redirection, Statement, SyntaxNode } from 'unbash'
import { inlineScriptOf } from '../../../shell/inline-script.ts'
import { parseLine } from '../../../shell/parse-line.ts'
import { createVariables } from '../../../shell/variables.ts'
import { programStarts } from '../../../shell/wrappers.ts'
import { echoedStatus, echoedText } from './echoes.ts'

/** An exit code; `failed` for some code other than 0; `suspect` when this or another step failed. */
export type Status = number | 'failed' | 'suspect' | undefined

export interface Step {
  /** Without assignments, and without wrappers such as `env`. */
  words: string[]
  text: string
  folder?: string
  status: Status
  /** The commands that its output is piped through. */
  filters: string[][]
  /** Where its output goes instead of to the agent. */
  file?: string
  losesErrors?: boolean
  hasHeredoc: boolean
  hasTimeLimit: boolean
  isBackground?: boolean
  /** It is in a branch or a loop, so it may have run any number of times. */
  isConditional?: boolean
  /** The step before its `&&`. */
  needs?: Step
}

type Place = Pick<Step, 'filters' | 'file' | 'losesErrors' | 'isBackground' | 'isConditional' | 'needs'> & {
  source: string
  depth: number
}

const MAX_STEPS = 64
const MAX_DEPTH = 24
const HARDLY_FAILS = /^(?:cd|pushd|export|unset|set|echo|printf|true|sleep|:|)$/
const ONLY_CUTS = /^(?:head|tail)(?: -n)?(?: -?\d+)?$/
const PASSES_ON = /^(?:tail|tee|cat)$/

export function hasFailed(status: Status): boolean {
  return status === 'failed' || (typeof status === 'number' && status !== 0)
}

/** `status` and `output` are those of the whole line. A line that does not parse has no steps. */
export function stepsOf(line: string, status: Status, output: readonly string[]): Step[] {
  const steps: Step[] = []
  let shell: { folder?: string; pipefail?: boolean; errexit?: boolean; mayHaveLeft?: boolean } = {}

  function visitScript(source: string, own: Status, place: Omit<Place, 'source'>): void {
    const script = parseLine(source)
    if (!script.errors?.length) inSubshell(() => visitList(script.commands, own, { ...place, source }))
  }

  function inSubshell(run: () => void): void {
    const outer = { ...shell }
    run()
    shell = outer
  }

  function visit(node: SyntaxNode, own: Status, outer: Place): void {
    if (outer.depth > MAX_DEPTH || steps.length >= MAX_STEPS) return
    const place = { ...outer, depth: outer.depth + 1 }
    const branch = { ...place, isConditional: true }
    switch (node.type) {
      case 'Command':
        return visitCommand(node, own, redirected(place, node.redirects))
      case 'Redirected':
        return visit(node.command, own, redirected(place, node.redirects))
      case 'CompoundList':
        return visitList(node.commands, own, place)
      case 'BraceGroup':
        return visit(node.body, own, place)
      case 'Subshell':
        return inSubshell(() => visit(node.body, own, place))
      case 'AndOr':
        return visitChain(node.commands, node.operators, own, place)
      case 'Pipeline':
        return visitPipeline(node.commands, node.prefixes.some(isNegation) ? undefined : own, place)
      case 'If':
        visit(node.clause, undefined, place)
        for (const part of [node.then, node.else]) if (part) visit(part, undefined, branch)
        return
      case 'While':
        visit(node.clause, undefined, branch)
        return visit(node.body, undefined, branch)
      case 'For':
      case 'ArithmeticFor':
        return visit(node.body, undefined, branch)
      default:
    }
  }

  function visitList(statements: readonly Statement[], own: Status, place: Place): void {
    const lastWait = statements.findLastIndex(({ command }) => wordsOf(command)[0] === 'wait')
    for (const [at, { command, background }] of statements.slice(0, MAX_STEPS * 4).entries()) {
      const next = statements[at + 1]?.command
      const echoed = next && echoedStatus(wordsOf(next), output)
      const stopsLine = shell.errexit && command.type !== 'AndOr'
      let known: Status = echoed?.status
      if (!next) known = hasFailed(own) && shell.mayHaveLeft ? 'suspect' : own
      else if (stopsLine && own !== undefined) known ??= own === 0 ? 0 : 'suspect'
      const here = { ...place, isConditional: place.isConditional || (shell.mayHaveLeft && own !== 0) }
      const first = steps.length
      if (background) visit(command, undefined, { ...here, isBackground: at > lastWait })
      else visit(command, echoed?.isOfFirst ? undefined : known, here)
      const last = steps.at(-1)
      if (echoed?.isOfFirst && last && steps.length > first) last.status = echoed.status
      if (stopsLine && !cannotFail(command)) shell.mayHaveLeft = true
    }
  }

  function visitChain(
    nodes: readonly SyntaxNode[],
    operators: readonly string[],
    own: Status,
    place: Place,
  ): void {
    const firstOr = operators.indexOf('||')
    const chain = (firstOr < 0 ? nodes : nodes.slice(0, firstOr + 1)).slice(0, MAX_STEPS)
    const fallbacks = firstOr < 0 ? [] : nodes.slice(firstOr + 1, MAX_STEPS)
    const whole = fallbacks[0] ? statusBefore(fallbacks[0], own) : own
    const reached = chain.findLastIndex(wasEchoed)
    const suspects = chain.filter((node, at) => at > reached && !cannotFail(node))
    let { needs } = place
    for (const [at, node] of chain.entries()) {
      const isShared = hasFailed(whole) && suspects.length > 1
      visit(node, at <= reached ? 0 : isShared ? 'suspect' : whole, { ...place, needs })
      needs = steps.at(-1)
    }
    for (const node of fallbacks) {
      const isLast = node === nodes.at(-1) && hasFailed(own) && fallbacks.length === 1
      visit(node, isLast ? own : undefined, { ...place, isConditional: true })
    }
  }

  /** The status of what comes before `|| fallback`. */
  function statusBefore(fallback: SyntaxNode, own: Status): Status {
    if (hasFailed(own) || wasEchoed(fallback)) return 'failed'
    const words = wordsOf(fallback)
    return own === 0 && /^exit [1-9]/.test(words.join(' ')) ? 0 : echoedStatus(words, output)?.status
  }

  function visitPipeline(nodes: readonly SyntaxNode[], own: Status, place: Place): void {
    const stages = nodes.slice(0, MAX_DEPTH).map(wordsOf)
    const start = /^(?:yes|echo|printf)$/.test(stages[0]?.[0] ?? '') && nodes.length > 1 ? 1 : 0
    const [source, last] = [nodes[start], nodes.at(-1)]
    const filters = stages.slice(start + 1)
    if (!source) return
    const isOwn = own === 0 || filters.every(([name]) => PASSES_ON.test(name ?? ''))
    // These do not fail, so a line that did ran with `pipefail`, which a shell's profile can set.
    const isPassedOn = own === 1 && filters.every((words) => ONLY_CUTS.test(words.join(' ')))
    const known = filters.length === 0 || (shell.pipefail && isOwn) || isPassedOn ? own : undefined
    const { file } = last?.type === 'Command' && last !== source ? redirected(place, last.redirects) : place
    visit(source, known, { ...place, file, filters: [...filters, ...place.filters] })
  }

  function visitCommand(command: Command, own: Status, place: Place): void {
    const all = wordsOf(command)
    const start = programStarts(all)?.at(-1) ?? 0
    const words = all.slice(start)
    const parsed = [...(command.name ? [command.name] : []), ...command.args].filter(
      (word) => word.type === 'Word',
    )
    const inline = inlineScriptOf(parsed.slice(start), createVariables())
    if (inline) return visitScript(inline.source, own, place)
    const { source, depth: _, ...rest } = place
    steps.push({
      ...rest,
      words,
      text: source.slice(command.pos, command.end),
      folder: shell.folder,
      status: own,
      hasHeredoc: command.redirects.some(({ type }) => type !== 'Redirect'),
      hasTimeLimit: all.slice(0, start).includes('timeout'),
    })
    changeShell(words)
  }

  function changeShell([name, ...rest]: readonly string[]): void {
    if (name === 'cd' || name === 'pushd') shell.folder = folderAfter(shell.folder, rest.at(-1) ?? '~')
    if (name === 'popd') shell.folder = undefined
    if (name === 'exit') shell.mayHaveLeft = true
    if (name !== 'set') return
    if (rest.includes('pipefail')) shell.pipefail = !rest.includes('+o')
    const errexit = rest.find((word) => /^[-+][a-df-z]*e/.test(word))
    if (errexit) shell.errexit = errexit.startsWith('-')
  }

  function wasEchoed(node: SyntaxNode): boolean {
    const text = echoedText(wordsOf(node))
    return Boolean(text) && output.includes(text ?? '')
  }

  visitScript(line, status, { filters: [], depth: 0 })
  return steps
}

export function folderAfter(folder: string | undefined, target: string): string | undefined {
  if (target === '-') return undefined
  const next = /^[/~$]/.test(target) ? target : posix.join(folder ?? '.', target)
  return next === '.' || next === './' ? undefined : next
}

function wordsOf(node: SyntaxNode): string[] {
  if (node.type !== 'Command') return ['(']
  return node.name
    ? [node.name.value, ...node.args.map((word) => (word.type === 'Word' ? word.value : word.text))]
    : []
}

function cannotFail(node: SyntaxNode): boolean {
  return HARDLY_FAILS.test(wordsOf(node)[0] ?? '')
}

function isNegation({ type }: SyntaxNode): boolean {
  return type === 'Negation'
}

function redirected(place: Place, redirects: readonly Redirection[]): Place {
  let { file, losesErrors } = place
  for (const redirect of redirects) {
    if (redirect.type !== 'Redirect' || redirect.operator.startsWith('<')) continue
    const target = redirect.target?.value ?? ''
    const isErrors = redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value === 2
    if (redirect.operator === '>&' && /^\d$/.test(target)) continue
    if (isErrors) losesErrors = true
    else file = target
  }
  return { ...place, file, losesErrors }
}
