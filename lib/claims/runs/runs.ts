// Pairs each check that a line starts with the readers of its output.
import { CLAIM_KINDS, type ClaimKind } from '../../../schemas/claims.ts'
import type { Scope } from './check.ts'
import { invocationsOf, type Invocation } from './invocations.ts'
import type { Step } from './line/steps.ts'
import type { Reader } from './readers/reader.ts'
import { announcedIn, type Announced } from './scripts.ts'
import { TOOLS, type Tool } from './tools.ts'

export interface Run {
  step: Step
  runner: string
  kind: ClaimKind
  scope: Scope
  readers: Reader[]
  isScript: boolean
  isSilent: boolean
  /**
   * For a kind that a script's name does not promise: `required` if the script cannot succeed without it,
   * and `possible` if it counts only when its own output is there.
   */
  part?: 'required' | 'possible'
}

const MAX_RUNS = 32

export function runsOf(steps: readonly Step[], lines: readonly string[]): Run[] {
  const started = steps
    .flatMap((step) => invocationsOf(step.words, step.folder).map((found) => ({ ...found, step })))
    .slice(0, MAX_RUNS)
  const announced = started.some(({ reader }) => !reader) ? announcedIn(lines) : []
  const text = started.some(({ reader }) => !reader) ? lines.join('\n') : ''
  const taken = new Set(started.map(({ kind }) => kind))
  return started.flatMap(({ step, ...invocation }): Run[] => {
    const { runner, kind, scope, reader } = invocation
    if (reader && kind)
      return [
        { step, runner, kind, scope, readers: [reader], isScript: false, isSilent: reader.isSilent === true },
      ]
    return CLAIM_KINDS.flatMap((each) => {
      const tools = announced.filter((tool) => tool.kind === each)
      if (each !== kind && (taken.has(each) || (kind && tools.length === 0))) return []
      if (each !== kind && tools.length > 0) taken.add(each)
      return [scriptRun(step, invocation, each, tools, announced, text)]
    })
  })
}

function scriptRun(
  step: Step,
  { runner, kind, scope }: Invocation,
  each: ClaimKind,
  tools: Announced[],
  announced: Announced[],
  text: string,
): Run {
  // `npm run build` and `npm run lint` are often `tsc`.
  const own =
    each === kind && each !== 'tests' && tools.length === 0
      ? announced.filter((tool) => tool.kind === 'types')
      : tools
  const named = own.flatMap(({ reader }) => reader ?? [])
  const isGuessable = (tool: Tool): boolean =>
    tool.kind === each &&
    !tool.isAmbiguous &&
    (tool.marks?.split('|').some((mark) => text.includes(mark)) ?? true) &&
    !own.some(({ runner: name }) => name === tool.name) &&
    (each === kind || each !== 'build')
  const guessed =
    each === kind || tools.length === 0 ? TOOLS.filter(isGuessable).flatMap(({ reader }) => reader ?? []) : []
  const tags = [...new Set([...scope.tags, ...(tools.length === 1 ? (tools[0]?.scope.tags ?? []) : [])])]
  return {
    step,
    runner,
    kind: each,
    scope: { ...scope, tags },
    readers: [...new Set([...named, ...guessed])],
    isScript: true,
    isSilent:
      named.length > 0 ? named.every(({ isSilent }) => isSilent) : each === 'types' || each === 'lint',
    part: each === kind ? undefined : tools.some(({ isRequired }) => isRequired) ? 'required' : 'possible',
  }
}
