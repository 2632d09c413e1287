// Stop and `devlog add` in a repository with a long history, and no commit-graph file to help git.
import { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'

const COMMITS = 100_000
const FILES = 2000
const SECONDS_APART = 900
const STOP = { background_tasks: [] }

/** For `git fast-import`: a colleague's commits, one every quarter of an hour until `end`. */
function colleaguesCommits(count: number, end: number, apart: number, from?: string): string {
  return Array.from({ length: count }, (_, number) => {
    const time = end - (count - 1 - number) * apart
    const file = (time + number) % FILES
    const [message, content] = [`Change ${time}-${number}`, `export const value = ${time}.${number}\n`]
    return `commit refs/heads/main\ncommitter colleague <colleague@example.com> ${time} +0000\ndata ${message.length}\n${message}\n${from && number === 0 ? `from ${from}\n` : ''}M 644 inline src/${file % 40}/${file}.ts\ndata ${content.length}\n${content}\n`
  }).join('')
}

export async function* measureLanding(): AsyncGenerator<Figure> {
  const machine = new Machine()
  const shell = (script: string, input?: string): string =>
    machine.run('sh', ['-ec', script], machine.env, /^/, input)
  const arrive = (count: number, apart: number, from?: string): string =>
    shell(
      'git fast-import --quiet; git reset -q --hard',
      colleaguesCommits(count, Math.floor(Date.now() / 1000), apart, from),
    )
  const afterStep = (command: string): void =>
    machine.hook('PostToolUse', /^$/, { tool_name: 'Bash', tool_input: { command } })
  let round = 0
  const squashAmongOthers = (): void => {
    const branch = `game-${++round}`
    shell(`git checkout -qb ${branch}`)
    for (const version of [1, 2]) {
      machine.agent(['show', machine.newPicture('../cape.png')])
      const command = `seq ${round}${version}00 ${round}${version}99 >> cape.txt; git add .; git commit -qm "Cape ${round}.${version}"`
      shell(command)
      afterStep(command)
    }
    shell('git checkout -q main')
    arrive(20, 0, 'refs/heads/main^0')
    shell(`git merge -q --squash ${branch}; git commit -qm "Cape ${round}"; git branch -qD ${branch}`)
  }
  const suggesting = (): number =>
    timed(() => machine.hook('Stop', new RegExp(`1 commit from game-${round} .*--before`), STOP))

  try {
    shell('git config user.name dev; git config user.email dev@example.com; git config gc.auto 0')
    arrive(COMMITS, SECONDS_APART)
    machine.hook('SessionStart', /watchPaths/)
    machine.hook('SessionStart', /^$/, {}, 1)
    yield inStartUps(machine, '100,000 commits: Stop, nothing has landed', 0.25, () =>
      timed(() => machine.hook('Stop', /^$/, STOP)),
    )
    yield inStartUps(
      machine,
      '100,000 commits: Stop suggests an entry for a squash',
      2.5,
      () => {
        squashAmongOthers()
        afterStep('git merge')
        return suggesting()
      },
      11,
    )
    yield inStartUps(
      machine,
      '100,000 commits: the same, before the recording hook has looked',
      2.5,
      () => {
        squashAmongOthers()
        return suggesting()
      },
      11,
    )
    yield inStartUps(
      machine,
      '100,000 commits: `devlog add`',
      undefined,
      () => {
        squashAmongOthers()
        return timed(() =>
          machine.agent(['devlog', 'add', '-t', 'Cape'], /Issue: GAME.*\n.*Cape \d+\n {2}Before/),
        )
      },
      11,
    )
  } finally {
    machine.close()
  }
}
