import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { TestContext } from 'node:test'

export function createFolder(t: TestContext): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dailies-shell-')))
  t.after(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function write(path: string, content = 'x', mode = 0o644): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content, { mode })
  return path
}

/** Shell code that prints its arguments in the form that `runForArguments` reads. */
export const PRINT_ARGUMENTS = `printf '%s\\0' "$#" "$@"`

/** Runs a script in real bash, and returns the arguments of each `PRINT_ARGUMENTS` in it. */
export function runForArguments(script: string, folder: string): string[][] {
  const env = { PATH: `${join(folder, 'bin')}:${process.env.PATH}`, HOME: folder }
  const output = execFileSync('bash', ['--norc'], { input: script, cwd: folder, env, encoding: 'utf8' })
  const fields = output.split('\0').slice(0, -1)
  const calls: string[][] = []
  while (fields.length > 0) calls.push(fields.splice(0, Number(fields.shift())))
  return calls
}
