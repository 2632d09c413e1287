// Which test files run in one process, and where each process keeps its files.
import { accessSync, constants, mkdtempSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** How many processes each of these folders is spread over. They go first, so that no core is left idle at the end. */
export const SLOW_AREAS: Record<string, number> = {
  browser: 4,
  client: 1,
  install: 1,
  sync: 1,
  store: 1,
  reel: 1,
  sessions: 1,
  devlog: 1,
  cli: 1,
  site: 1,
  handoff: 1,
}

/** Such a file changes its own process, or runs something before or after all the tests in it. */
const NEEDS_OWN_PROCESS = /process\.env|useDataHome|support\/(?:agents|review-scope)\.ts|^(?:before|after)/m

/** A client's sandbox hides /dev, and Codex always has one. */
const STARTS_A_SANDBOX = /support\/(?:agents|claude|codex)\.ts.*(?:codex|sandbox)/is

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

/** A script for each process. Loading the tests' code, and a browser, costs as much as several tests, so files share one. */
export function processesFor(files: readonly string[]): string[] {
  const [scripts, memory] = [folderForThisRun(tmpdir()), folderInMemory()]
  const useMemory = join(scripts, 'use-memory.mjs')
  writeFileSync(useMemory, `process.env.TMPDIR = ${JSON.stringify(memory ?? tmpdir())}`)
  const imports = new Map<string, string[]>()
  for (const [position, file] of files.entries()) {
    const [area, text] = [basename(dirname(file)), readFileSync(file, 'utf8')]
    const needsDisk = AREAS_ON_DISK.includes(area) || STARTS_A_SANDBOX.test(text)
    const part = NEEDS_OWN_PROCESS.test(text)
      ? basename(file, '.test.ts')
      : position % (SLOW_AREAS[area] ?? 1)
    const script = join(scripts, `${area}-${part}-${needsDisk ? 'disk' : 'memory'}.mjs`)
    imports.set(script, [...(imports.get(script) ?? (needsDisk ? [] : [useMemory])), file])
  }
  for (const [script, modules] of imports)
    writeFileSync(script, modules.map((file) => `import ${JSON.stringify(pathToFileURL(file))}\n`).join(''))
  return [...imports.keys()]
}
