import { print, printJson } from '../config/output.ts'
import { importStore } from '../import/import-store.ts'
import { describeReport } from '../import/wording.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { createProgress } from './progress.ts'

export async function run(args: Arguments): Promise<void> {
  const folder = args.folder('The folder, usually ~/.local/share/agent-dailies,')
  const progress = createProgress()
  const report = await importStore(folder, placeOf(process.cwd()), (done, total) =>
    progress.show(`Importing: ${Math.floor((100 * done) / total)}% of ${total} events`),
  ).finally(() => progress.end())
  if (args.has('json')) printJson(report)
  else print(describeReport(report))
}
