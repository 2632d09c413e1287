import { resolve } from 'node:path'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { importStore } from '../import/import-store.ts'
import { describeReport } from '../import/wording.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'

const PROGRESS_EVERY_EVENTS = 500

/** Takes the place of the line before. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${text}`)
}

export async function run(args: Arguments): Promise<void> {
  const [folder] = args.positionals
  if (!folder)
    throw new UserError(
      'usage',
      'Name the store to import, usually: dailies import ~/.local/share/agent-dailies',
    )
  showStatus('Reading the logs…')
  const report = await importStore(resolve(folder), placeOf(process.cwd()), (done, total) => {
    if (done % PROGRESS_EVERY_EVENTS === 0)
      showStatus(`Importing: ${Math.floor((100 * done) / total)}% of ${total} events`)
  }).finally(() => showStatus(''))
  if (args.has('json')) printJson(report)
  else print(describeReport(report))
}
