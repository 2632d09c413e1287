import { chmodSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { messageOf, UserError } from '../config/errors.ts'
import { print } from '../config/output.ts'
import { readText } from '../config/private-files.ts'
import { launcherScript } from '../shell/find-install.ts'
import { quote } from '../shell/quote.ts'
import type { Arguments } from './arguments.ts'

const SIGNATURE = '# Written by "dailies link".'

export function run(args: Arguments): void {
  const folder = resolve(args.positionals[0] ?? join(homedir(), '.local/bin'))
  const path = join(folder, 'dailies')
  try {
    const existing = lstatSync(path, { throwIfNoEntry: false })
    if (existing && !(existing.isFile() && readText(path)?.includes(SIGNATURE)))
      throw new Error('another file has that name')
    mkdirSync(folder, { recursive: true })
    writeFileSync(path, `#!/bin/sh\n${SIGNATURE}\n${launcherScript()}`)
    chmodSync(path, 0o755)
  } catch (error) {
    throw new UserError(
      'cannot-link',
      `Cannot write ${path}: ${messageOf(error)}. Name another folder, or run this outside the sandbox.`,
    )
  }
  const onPath = process.env.PATH?.split(delimiter).includes(folder)
  const advice = onPath ? '' : `\nAdd this to your shell's profile: export PATH=${quote(folder)}:"$PATH"`
  print(`Wrote ${path}. It follows updates of the plugin.${advice}`)
}
