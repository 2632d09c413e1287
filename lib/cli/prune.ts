import { isatty } from 'node:tty'
import { formatBytes } from '../../schemas/bytes.ts'
import { idsOfKind } from '../../schemas/ids.ts'
import { UserError } from '../config/errors.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { parseMoment } from '../config/times.ts'
import { listed, withRestCounted } from '../config/word-lists.ts'
import { placeOf } from '../project/place.ts'
import { findPrunable, targetsByProject, type Prunable } from '../sync/prune.ts'
import { syncByHand } from '../sync/sync.ts'
import { writeTombstones } from '../sync/tombstones.ts'
import { REMOTE_FAILED } from '../sync/transport.ts'
import type { Arguments } from './arguments.ts'
import { confirm } from './confirm.ts'
import { finishRemoval } from './finish-removal.ts'
import { sessionCounts } from './session-counts.ts'

const LISTED_FILES = 10

function summaryOf({ versions, bytes, sessions }: Prunable): string {
  const files = `${counted(versions.length, 'superseded file')} (${formatBytes(bytes)})`
  return listed([files, ...sessionCounts([...sessions.values()].flat())])
}

function largest({ versions }: Prunable): string[] {
  const lines = versions
    .toSorted((a, b) => b.item.size - a.item.size)
    .slice(0, LISTED_FILES)
    .map(({ post, item }) => `  ${post}  ${formatBytes(item.size).padStart(8)}  ${oneLine(item.name, 70)}`)
  return withRestCounted(lines, versions.length)
}

export async function run(args: Arguments): Promise<void> {
  const age = args.get('older-than')
  if (age === undefined) throw args.misuse('Say how old with --older-than, such as 30d')
  const before = parseMoment(age, '--older-than')
  const dryRun = args.has('dry-run')
  if (!dryRun) await finishRemoval()
  // A pick that was made on another machine decides what stays.
  const problem = (await syncByHand({ attended: isatty(0) && isatty(2) })).find(
    (outcome) => outcome.problem,
  )?.problem
  if (problem)
    throw new UserError(
      REMOTE_FAILED,
      `Nothing was pruned, since a file may have been picked on another machine. ${problem}`,
    )
  const prunable = await findPrunable(before, args.has('all') ? undefined : placeOf(process.cwd()).projectId)
  const targets = targetsByProject(prunable)
  if (targets.size > 0 && !dryRun) {
    const plan = `This deletes ${summaryOf(prunable)} for good, here and wherever it was synced. Words, picks and newest versions stay.`
    await confirm(args, [plan, ...largest(prunable)], 'Prune?')
    for (const [project, own] of targets) await writeTombstones(project, own)
    await finishRemoval()
  }
  const files = prunable.versions.map(({ post, item: { id, name, size } }) => ({ post, id, name, size }))
  const old = [...prunable.sessions.values()].flat()
  const [sessions, edits] = [idsOfKind(old, 'session'), idsOfKind(old, 'edit')]
  if (args.has('json')) printJson({ dryRun, bytes: prunable.bytes, files, sessions, edits })
  else if (targets.size === 0)
    print(
      `Nothing that old can be pruned${args.has('all') ? '' : ' in this project. --all looks in the others'}.`,
    )
  else
    print(
      dryRun
        ? [`Would delete ${summaryOf(prunable)}.`, ...largest(prunable)].join('\n')
        : `Pruned ${summaryOf(prunable)}.`,
    )
}
