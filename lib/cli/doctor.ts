import { messageOf } from '../config/errors.ts'
import { explain } from '../config/explain.ts'
import { print, printJson } from '../config/output.ts'
import { checkHooks, checkSandbox } from '../doctor/client-checks.ts'
import { checkCodex } from '../doctor/codex-check.ts'
import { checkConfig } from '../doctor/config-check.ts'
import { failure, type Finding, type Verdict } from '../doctor/finding.ts'
import { checkFfmpeg, checkPort, checkRemotes } from '../doctor/outside-checks.ts'
import { checkGit, checkPermissions, checkSpace, checkStore } from '../doctor/store-checks.ts'
import type { Arguments } from './arguments.ts'

type Check = () => Verdict | Verdict[] | Promise<Verdict | Verdict[]>

const CHECKS: Record<string, Check> = {
  git: checkGit,
  store: checkStore,
  permissions: checkPermissions,
  space: checkSpace,
  config: () => checkConfig(process.cwd()),
  hooks: () => checkHooks(process.cwd()),
  sandbox: () => checkSandbox(process.cwd()),
  codex: checkCodex,
  port: checkPort,
  ffmpeg: checkFfmpeg,
  remote: checkRemotes,
}

/** One check that cannot run must not hide the others, which probably name its cause. */
async function findingsOf(check: string, examine: Check): Promise<Finding[]> {
  try {
    return [await examine()].flat().map((verdict) => ({ check, ...verdict }))
  } catch (error) {
    const detail = `It could not be checked: ${explain(error) ?? messageOf(error)}`
    return [{ check, ...failure(detail, 'Put that right, and run "dailies doctor" again.') }]
  }
}

function describe({ check, state, detail, fix }: Finding): string {
  const lead = `${state.padEnd(9)}${check.padEnd(13)}`
  return `${lead}${detail}${fix ? `\n${' '.repeat(lead.length)}Fix: ${fix}` : ''}`
}

export async function run(args: Arguments): Promise<number> {
  const checks: Finding[] = []
  for (const [check, examine] of Object.entries(CHECKS)) {
    const findings = await findingsOf(check, examine)
    checks.push(...findings)
    // As they come, since a remote may take a while to answer.
    if (!args.has('json')) print(findings.map(describe).join('\n'))
  }
  const ok = checks.every(({ state }) => state !== 'failed')
  if (args.has('json')) printJson({ ok, checks })
  return ok ? 0 : 1
}
