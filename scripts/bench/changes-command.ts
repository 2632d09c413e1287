// `dailies changes` on a long queue.
import { smallEdits, writeEdits } from './edit-history.ts'
import type { Machine } from './machine.ts'
import { inStartUps, timed, type Figure } from './measure.ts'

const [EDITS, FILES] = [5000, 400]

export async function* measureChangesCommand(machine: Machine): AsyncGenerator<Figure> {
  const { project } = machine.status()
  const [oldest = ''] = await writeEdits(
    machine.data,
    project,
    smallEdits(EDITS, FILES).map((edit) => ({ ...edit, author: machine.env.DAILIES_AUTHOR })),
  )
  const lines = { '-n 20': ['-n', '20'], EDIT: [oldest], '--by-file': ['--by-file'], '--json': ['--json'] }
  for (const [what, args] of Object.entries(lines)) {
    const sample = (): number => timed(() => machine.agent(['changes', '--no-pager', ...args], /src\/part-/))
    yield inStartUps(machine, `\`changes ${what}\`, on a long queue`, undefined, sample)
  }
}
