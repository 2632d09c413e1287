// Which test files run in one process, and where each process keeps its files.
import { accessSync, constants, mkdtempSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { addTo } from '../lib/config/collections.ts'

/** How many processes each of these folders is spread over. They go first, so that no core is left idle at the end. */
export const SLOW_AREAS: Record<string, number> = {
  browser: 4,
  client: 2,
  install: 1,
  sync: 1,
  store: 1,
  reel: 1,
}

/** Such a file changes its own process, or runs something before or after all the tests in it. */
const NEEDS_OWN_PROCESS = /process\.env|useDataHome|support\/(?:agents|review-scope)\.ts|^(?:before|after)/m

/** The clients' sandboxes hide /dev. */
const STARTS_A_CLIENT = /support\/(?:agents|claude|codex)\.ts/

/** These know a folder or a file by its inode, whose number only a disk gives out again. */
const AREAS_ON_DISK = ['project', 'sessions']

const MEMORY = '/dev/shm'
const MEMORY_NEEDED = 4 * 2 ** 30

function folderForThisRun(parent: string): string {
  const folder = mkdtempSync(join(parent, 'dailies-'))
  process.on('exit', () => rmSync(folder, { recursive: true, maxRetries: 5 }))
  return folder
}

/** Files in memory save a sixteenth of the run. macOS has no such folder, and a container's is small or runs no programs. */
function folderInMemory(): string | undefined {
  try {
    const { bavail, bsize } = statfsSync(MEMORY)
    if (bavail * bsize < MEMORY_NEEDED) return undefined
    const folder = folderForThisRun(MEMORY)
    writeFileSync(join(folder, 'program'), '', { mode: 0o755 })
    accessSync(join(folder, 'program'), constants.X_OK)
    return folder
  } catch {
    return undefined
  }
}

const areaOf = (file: string): string => basename(dirname(file))

const needsDisk = (file: string): boolean =>
  AREAS_ON_DISK.includes(areaOf(file)) || STARTS_A_CLIENT.test(readFileSync(file, 'utf8'))

/** A script for each process. Loading the tests' code, and a browser, costs as much as several tests, so files share one. */
export function processesFor(files: readonly string[]): string[] {
  const groups = new Map<string, string[]>()
  for (const [position, file] of files.entries()) {
    const isAlone = NEEDS_OWN_PROCESS.test(readFileSync(file, 'utf8'))
    const part = isAlone ? basename(file, '.test.ts') : position % (SLOW_AREAS[areaOf(file)] ?? 1)
    addTo(groups, `${areaOf(file)}-${part}`, file)
  }
  const [scripts, memory] = [folderForThisRun(tmpdir()), folderInMemory()]
  const useMemory = join(scripts, 'use-memory.mjs')
  writeFileSync(useMemory, `process.env.TMPDIR = ${JSON.stringify(memory ?? tmpdir())}`)
  return [...groups].map(([name, members]) => {
    const script = join(scripts, `${name}.mjs`)
    const imports = members.some(needsDisk) ? members : [useMemory, ...members]
    writeFileSync(script, imports.map((file) => `import ${JSON.stringify(pathToFileURL(file))}\n`).join(''))
    return script
  })
}
