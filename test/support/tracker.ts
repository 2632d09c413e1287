// An issue command that prints what a test tells it to, and notes each run.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { until } from './world.ts'

export function configure(world, config) {
  mkdirSync(join(world.home, '.config/dailies'), { recursive: true })
  writeFileSync(
    join(world.home, '.config/dailies/config.json'),
    Buffer.isBuffer(config) ? config : JSON.stringify(config),
  )
}

export function createTracker(world, first) {
  const [reply, log] = ['reply', 'runs'].map((name) => join(world.folder, name))
  world.stub('tracker', `echo "$* in \${PWD##*/}$NODE_EXTRA_CA_CERTS" >>'${log}'; cat '${reply}'`)
  const tracker = {
    says: (body) => writeFileSync(reply, typeof body === 'string' ? body : JSON.stringify(body)),
    runs: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
    idle: () => until(() => !world.processes().some((line) => line.includes('background issue'))),
    /** As if every fetch had been that long ago. */
    age(minutes) {
      const folder = join(world.data, 'state/issues/attempts')
      for (const path of readdirSync(folder).map((name) => join(folder, name))) {
        const attempt = JSON.parse(readFileSync(path, 'utf8'))
        writeFileSync(path, JSON.stringify({ ...attempt, startedAt: Date.now() - minutes * 60_000 }))
      }
    },
  }
  tracker.says(first)
  return tracker
}
