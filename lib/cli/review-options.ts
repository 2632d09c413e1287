// From the arguments of `review` to a run's options. Whatever can be refused is refused here, before any work.
import { dirname, resolve } from 'node:path'
import { parseDollars } from '../agents/budget.ts'
import { BACKENDS, type Agent } from '../agents/call.ts'
import { CLIENTS, installedBackend, MODEL_NAME } from '../agents/choice.ts'
import { parseDuration } from '../config/durations.ts'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { isFolder } from '../config/private-files.ts'
import { settingsFor } from '../config/user-config.ts'
import { placeOf } from '../project/place.ts'
import { PHASES, type Phase, type ReviewOptions } from '../review/options.ts'
import { checkSkill } from '../review/read/skills.ts'
import { mayOpenBrowser } from '../site/browser.ts'
import type { Arguments } from './arguments.ts'
import { REVIEW_DOLLARS, USUAL_ROUNDS } from './specs/review.ts'

const CHEAP_PHASES: readonly Phase[] = ['intent', 'merge', 'parse']
const USUAL_TIMEOUT_MS = 15 * 60_000
const LONGEST_TIMEOUT_MS = 24 * 3_600_000
const FIXING_FLAGS = ['loop', 'commit', 'push', 'test-command']

/** As elsewhere, a model may come with its client: `codex`, or `claude:sonnet`. */
function choiceOf(args: Arguments, prefix: string): Partial<Agent> {
  const typed = args.get(`${prefix}model`)
  const named = BACKENDS.find((name) => typed === name || typed?.startsWith(`${name}:`))
  const model = named ? typed?.slice(named.length + 1) || undefined : typed
  if (model !== undefined && !MODEL_NAME.test(model))
    throw args.wrongValue(`${prefix}model`, "a model's name")
  return { backend: BACKENDS.find((name) => name === args.get(`${prefix}backend`)) ?? named, model }
}

function agentFor(phase: Phase, args: Arguments, earlier: Agent | undefined): Agent {
  const [own, general] = [choiceOf(args, `${phase}-`), choiceOf(args, '')]
  // With neither client installed the run still begins, so that it can be resumed.
  const usual = general.backend ?? earlier?.backend ?? installedBackend() ?? 'claude'
  const backend = own.backend ?? usual
  const model = own.model ?? (backend === usual ? general.model : undefined)
  if (model === undefined && backend === earlier?.backend) return earlier
  return {
    backend,
    model: model ?? (CHEAP_PHASES.includes(phase) ? CLIENTS[backend].cheapModel() : undefined),
  }
}

function outputOf(args: Arguments, flag: string): string | undefined {
  const typed = args.get(flag)
  const path = typed && resolve(typed)
  if (path === undefined || (path && !isFolder(path) && isFolder(dirname(path)))) return path
  throw args.wrongValue(flag, "a file's name, in a folder that exists")
}

function timeoutOf(args: Arguments): number | undefined {
  const typed = args.get('timeout')
  const timeout = typed === undefined ? undefined : parseDuration(typed, '--timeout')
  if (timeout === undefined || (timeout > 0 && timeout <= LONGEST_TIMEOUT_MS)) return timeout
  throw args.wrongValue('timeout', 'a duration above 0, up to 24h')
}

/** What a resumed run may change too. */
function adjustable(args: Arguments, earlier: Partial<ReviewOptions>): Omit<ReviewOptions, keyof Subject> {
  const budget = args.get('budget')
  if (!args.has('loop')) args.refuseStray(['max-iterations'], '--loop')
  const agents = PHASES.map((phase) => [phase, agentFor(phase, args, earlier.agents?.[phase])])
  const isOn = (flag: 'plan' | 'yes' | 'commit' | 'push'): boolean =>
    args.has(flag) || (earlier[flag] ?? false)
  return {
    agents: Object.fromEntries(agents) as ReviewOptions['agents'],
    budget: budget === undefined ? (earlier.budget ?? REVIEW_DOLLARS) : parseDollars(budget),
    timeoutMs: timeoutOf(args) ?? earlier.timeoutMs ?? USUAL_TIMEOUT_MS,
    plan: isOn('plan'),
    yes: isOn('yes'),
    commit: isOn('commit') || isOn('push'),
    push: isOn('push'),
    mayOpenBrowser: !args.has('no-open') && mayOpenBrowser(),
    testCommand: args.get('test-command')?.trim() || earlier.testCommand,
    maxRounds: args.has('loop') ? (args.count('max-iterations') ?? USUAL_ROUNDS) : (earlier.maxRounds ?? 1),
    report: outputOf(args, 'report') ?? earlier.report,
    trajectory: outputOf(args, 'trajectory') ?? earlier.trajectory,
  }
}

type Subject = Pick<
  ReviewOptions,
  | 'target'
  | 'mode'
  | 'pullRequest'
  | 'bot'
  | 'branch'
  | 'base'
  | 'ignorePaths'
  | 'worktree'
  | 'copy'
  | 'shallow'
  | 'skill'
  | 'archive'
>

export function targetFolder(args: Arguments, typed = '.'): string {
  if (isFolder(typed)) return resolve(typed)
  throw args.misuse(`${oneLine(typed)} is not a folder. A branch goes after --branch`)
}

function modeOf(args: Arguments): Pick<Subject, 'mode' | 'pullRequest' | 'bot'> {
  if (args.command === 'review pr') {
    const number = /^#?([1-9]\d{0,8})$/.exec(args.required(0, "The pull request's number"))?.[1]
    const bot = args.get('bot')?.trim()
    if (!number) throw args.misuse(`"${oneLine(args.positionals[0] ?? '')}" is not a pull request's number`)
    if (!bot) throw args.misuse('--bot is missing')
    return { mode: 'pull-request', pullRequest: Number(number), bot }
  }
  const mode = args.has('comment') ? 'comment' : args.has('review') ? 'report' : 'fix'
  const fixing = FIXING_FLAGS.find((flag) => args.has(flag))
  if (mode !== 'fix' && fixing)
    throw args.misuse(
      `--${fixing} is for fixing, and --${mode === 'report' ? 'review' : mode} stops before that`,
    )
  return { mode }
}

export function reviewOptionsOf(args: Arguments): ReviewOptions {
  const mode = modeOf(args)
  const target = targetFolder(args, args.positionals[mode.pullRequest ? 1 : 0])
  const skill = args.get('skill')
  if (skill !== undefined) checkSkill(skill)
  return {
    ...mode,
    target,
    branch: args.get('branch'),
    base: args.get('base'),
    ignorePaths: args.all('ignore-path'),
    worktree: args.has('worktree'),
    copy: args.all('copy'),
    shallow: args.has('shallow'),
    skill,
    archive: !args.has('no-archive'),
    ...adjustable(args, { testCommand: settingsFor(placeOf(target)).testCommand }),
  }
}

/** They say what is reviewed, and how, so a run's saved stages depend on them. A switch that is on has one empty value. */
function fixedFlags(options: ReviewOptions): Record<string, readonly (string | undefined)[]> {
  const switched = (isOn: boolean): string[] => (isOn ? [''] : [])
  return {
    review: switched(options.mode === 'report'),
    comment: switched(options.mode === 'comment'),
    shallow: switched(options.shallow),
    worktree: switched(options.worktree),
    'no-archive': switched(!options.archive),
    skill: [options.skill],
    branch: [options.branch],
    base: [options.base],
    'ignore-path': options.ignorePaths,
    copy: options.copy,
  }
}

/** The line that began the run may be typed again, with --resume or --start-at added. */
export function resumedOptionsOf(args: Arguments, earlier: ReviewOptions): ReviewOptions {
  const [fixed] =
    Object.entries(fixedFlags(earlier)).find(([flag, values]) =>
      args.all(flag).some((typed) => !values.includes(typed)),
    ) ?? []
  if (fixed)
    throw new UserError('usage', `A run keeps what it reviews and how, so --${fixed} needs a new one.`)
  return { ...earlier, ...adjustable(args, earlier) }
}
