// Four reviewers against one, through the real Claude Code client and a scripted model that takes its time.
import { join } from 'node:path'
import { installRoot } from '../../lib/config/paths.ts'
import { sleep } from '../../lib/config/processes.ts'
import type { Figure } from './measure.ts'

const ANSWER_SECONDS = 10
const FOUR_STACKS = ['total.ts', 'total.py', 'total.go', 'total.rs']
const ONE_STACK = ['total.ts', 'tax.ts', 'discount.ts', 'postage.ts']
const CODE = 'total = price - tax'

interface Project {
  write(name: string, content: string): string
  git(...args: string[]): string
  ok(args: string[]): Promise<string>
}

/** What is used of the tests' helpers, which have no types. */
interface Helpers {
  CLAUDE: string | undefined
  World: new (env: object) => { project(name: string, git: object): Project; close(): Promise<void> }
  installAgent: (project: Project, backend: string, reply: (prompt: string) => unknown) => Promise<unknown>
  answerReading: (prompt: string, script: object) => unknown
  jobOf: (prompt: string) => string | undefined
}

async function loadHelpers(): Promise<Helpers> {
  const names = ['support/world', 'support/claude', 'support/agents', 'review/scripted']
  const modules = await Promise.all(names.map((name) => import(join(installRoot, `test/${name}.ts`))))
  return Object.assign({}, ...modules) as Helpers
}

async function secondsToReview(helpers: Helpers, files: readonly string[], stacks: number): Promise<number> {
  const { World, installAgent, answerReading, jobOf } = helpers
  const world = new World({ DAILIES_NO_OPEN: '1' })
  try {
    const project = world.project('shop', { branch: 'totals' })
    for (const file of files) project.write(file, `${CODE}\n`)
    project.git('add', '.')
    project.git('commit', '-q', '-m', 'Work out totals')
    const findings = files.map((file) => ({ file, line: 1, quote: CODE }))
    let reviewers = 0
    await installAgent(project, 'claude', async (prompt) => {
      if (jobOf(prompt)?.startsWith('review ')) reviewers++
      await sleep(ANSWER_SECONDS * 1000)
      return answerReading(prompt, { findings })
    })
    const start = performance.now()
    const report = await project.ok(['review', '--review'])
    const seconds = (performance.now() - start) / 1000
    if (reviewers !== stacks || !files.every((file) => report.includes(`${file}:1`)))
      throw new Error(`${reviewers} reviewers of ${stacks} were asked, and the report was: ${report}`)
    return seconds
  } finally {
    await world.close()
  }
}

export async function* measureReview(): AsyncGenerator<Figure> {
  const helpers = await loadHelpers()
  if (!helpers.CLAUDE) return console.error('  Reviews are not measured. Run "npm ci" in test/clients.')
  const one = await secondsToReview(helpers, ONE_STACK, 1)
  const four = await secondsToReview(helpers, FOUR_STACKS, 4)
  yield { what: `Review of one stack, at ${ANSWER_SECONDS} s an answer`, unit: 's', value: one }
  yield { what: 'Review: four reviewers over one', unit: '×', value: four / one, budget: 1.3 }
}
