import { chmodSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { messageOf, UserError } from '../config/errors.ts'
import { print } from '../config/output.ts'
import { installRoot } from '../config/paths.ts'
import { readText } from '../config/private-files.ts'
import { quote } from '../shell/quote.ts'
import type { Arguments } from './arguments.ts'

const SIGNATURE = '# Written by "dailies link".'

/** The client copies each version of a plugin to a folder of its own, and marks the ones that it has replaced. */
function script(): string {
  const isPluginCopy = /\/plugins\/cache\/[^/]+\/dailies\/[^/]+$/.test(installRoot)
  return `#!/bin/sh
${SIGNATURE}
found=
for root in ${isPluginCopy ? `${quote(dirname(installRoot))}/*` : quote(installRoot)}; do
  [ -f "$root/scripts/bin/dailies" ] && [ ! -e "$root/.orphaned_at" ] || continue
  [ -n "$found" ] && [ "$found/package.json" -nt "$root/package.json" ] || found=$root
done
[ -n "$found" ] && exec sh "$found/scripts/bin/dailies" "$@"
echo "dailies: It is no longer installed. Install it again, or delete $0. Your store is untouched." >&2
exit 1
`
}

export function run(args: Arguments): void {
  const folder = resolve(args.positionals[0] ?? join(homedir(), '.local/bin'))
  const path = join(folder, 'dailies')
  try {
    const existing = lstatSync(path, { throwIfNoEntry: false })
    if (existing && !(existing.isFile() && readText(path)?.includes(SIGNATURE)))
      throw new Error('another file has that name')
    mkdirSync(folder, { recursive: true })
    writeFileSync(path, script())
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
