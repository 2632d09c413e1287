// The commands that have a budget.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Machine } from './machine.ts'
import { inStartUps, ROUNDS_WITH_ROOM, timed, type Figure } from './measure.ts'

export async function* measureCommands(machine: Machine): AsyncGenerator<Figure> {
  machine.person(['comment', machine.post(['show', machine.newPicture()]).id, 'Too dark'])
  machine.hook('UserPromptSubmit', /Too dark/)
  yield inStartUps(machine, '`show` of a 300 KB picture', 2.5, () => {
    const picture = machine.newPicture()
    return timed(() => machine.agent(['show', picture], /Shown 1 file/))
  })
  mkdirSync(join(machine.project, 'out'), { recursive: true })
  yield inStartUps(
    machine,
    '`show` of a file that has had versions all year',
    2.5,
    () => {
      const picture = machine.newPicture('out/cape-3.png')
      return timed(() => machine.agent(['show', picture], /Shown 1 file/))
    },
    11,
  )
  machine.post(['show', machine.newPicture()])
  const reads = { list: /a\.png/, context: /a\.png/, feedback: /Too dark/ }
  for (const [command, expected] of Object.entries(reads)) {
    yield inStartUps(
      machine,
      `\`${command}\``,
      2.5,
      () => timed(() => machine.agent([command], expected)),
      ROUNDS_WITH_ROOM,
    )
  }
  yield inStartUps(
    machine,
    '`log -n 20`',
    3,
    () => timed(() => machine.agent(['log', '-n', '20'], /a\.png/)),
    ROUNDS_WITH_ROOM,
  )
  const afterPacking = (): number => {
    machine.person(['git', 'repack', '-d', '-q', '-n'])
    const picture = machine.newPicture()
    return timed(() => machine.agent(['show', picture]))
  }
  yield inStartUps(machine, '`show`, first after packing', 4.5, afterPacking, 5)
}
