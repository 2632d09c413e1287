import { homedir } from 'node:os'
import { dataHome } from '../../config/paths.ts'
import type { Thread } from '../../feed/thread.ts'

const SIGN_IN_CODE = /&?code=[0-9a-z]+-[0-9a-f]{20}\b/g

/** Agents often name a path or a link in what they write. Posted files are left as they are. */
export function createScrubber(projectRoot: string): (text: string) => string {
  const places = new Map([
    [projectRoot, '.'],
    [dataHome(), '$DAILIES_HOME'],
    [homedir(), '~'],
  ])
  const longestFirst = [...places]
    .filter(([path]) => path !== '/')
    .toSorted(([a], [b]) => b.length - a.length)
  const patterns = longestFirst.map(
    ([path, name]) => [new RegExp(`${path.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g'), name] as const,
  )
  return (text) =>
    patterns.reduce(
      (rest, [pattern, name]) => rest.replace(pattern, () => name),
      text.replace(SIGN_IN_CODE, ''),
    )
}

/** The thread with nothing that names this machine, its folders or its accounts. */
export function anonymous(thread: Thread, scrub: (text: string) => string): Thread {
  const json = JSON.stringify(thread, (key, value: unknown) => {
    if (key === 'source') return undefined
    if (key === 'author') return ''
    return typeof value === 'string' ? scrub(value) : value
  })
  return { ...(JSON.parse(json) as Thread), trees: thread.trees }
}
