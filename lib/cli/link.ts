import { chmodSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, delimiter, dirname, join, resolve } from 'node:path'
import { messageOf, UserError } from '../config/errors.ts'
import { print, printError, printJson } from '../config/output.ts'
import { readText } from '../config/private-files.ts'
import { launcherScript } from '../shell/find-install.ts'
import { quote } from '../shell/quote.ts'
import type { Arguments } from './arguments.ts'

const SIGNATURE = '# Written by "dailies link".'

/** False if another file has that name. */
function writeLauncher(path: string): boolean {
  const existing = lstatSync(path, { throwIfNoEntry: false })
  if (existing && !(existing.isFile() && readText(path)?.includes(SIGNATURE))) return false
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${SIGNATURE}\n${launcherScript(basename(path))}`)
  chmodSync(path, 0o755)
  return true
}

export function run(args: Arguments): void {
  const folder = resolve(args.positionals[0] ?? join(homedir(), '.local/bin'))
  const path = join(folder, 'dailies')
  try {
    if (!writeLauncher(path)) throw new Error('another file has that name')
    if (!writeLauncher(join(folder, 'entire-dailies')))
      printError('The entire-dailies in that folder is another program, and was left as it is.')
  } catch (error) {
    throw new UserError(
      'cannot-link',
      `Cannot write ${path}: ${messageOf(error)}. Name another folder, or run this outside the sandbox.`,
    )
  }
  const onPath = process.env.PATH?.split(delimiter).includes(folder) ?? false
  if (args.has('json')) return printJson({ path, onPath })
  const advice = onPath ? '' : `\nAdd this to your shell's profile: export PATH=${quote(folder)}:"$PATH"`
  print(`Wrote ${path}. It follows updates of the plugin.${advice}`)
}
