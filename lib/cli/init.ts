import { applySetup, planSetup, type FileUpdate } from '../codex/setup.ts'
import { codexHome } from '../config/client-homes.ts'
import { print, printJson } from '../config/output.ts'
import { dataHome } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { makeFolder } from '../config/private-files.ts'
import { diffLines } from '../media/line-diff.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'

const NEXT_STEP = `Codex skips a hook until you trust it: when it next starts, or under /hooks, trust those that run dailies/hook.sh.
"dailies init codex --undo" takes all this out again.`

/** Without the lines around a change, which may hold the user's keys. */
function describe({ path, before, after }: FileUpdate): string[] {
  if (!after) return [`Remove ${path}, which holds nothing else`, '']
  const lines = diffLines(before, after)?.patch.filter((line) => /^[+-]/.test(line)) ?? ['(too much to list)']
  return [
    `${before ? 'Change' : 'Create'} ${path}`,
    ...lines.map((line) => `  ${line.replace(/\r$/, '')}`),
    '',
  ]
}

export async function run(args: Arguments): Promise<void> {
  const client = args.required(0, 'The client, "codex",')
  if (client.toLowerCase() !== 'codex')
    throw args.misuse(
      `init sets up "codex", and not "${oneLine(client)}". For Claude Code, install the plugin`,
    )
  const undo = args.has('undo')
  const { updates, advice } = planSetup(undo)
  if (updates.length > 0) await confirm(args, updates.flatMap(describe), 'Make these changes?')
  // The sandbox can only let through a folder that exists.
  if (!undo) makeFolder(dataHome())
  applySetup(updates)
  if (args.has('json')) {
    const hints = undo ? [] : [advice, NEXT_STEP].filter(Boolean)
    return printJson({ client: 'codex', undo, changed: updates.map(({ path }) => path), hints })
  }
  if (undo)
    return print(
      updates.length > 0
        ? 'Codex no longer uses Dailies. Your store is untouched.'
        : `There is nothing of Dailies in ${codexHome()}.`,
    )
  print(
    [updates.length > 0 ? 'Codex is set up.' : 'Codex is set up already.', advice, NEXT_STEP]
      .filter(Boolean)
      .join('\n'),
  )
}
