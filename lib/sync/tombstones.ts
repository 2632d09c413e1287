import type { Removal } from '../../schemas/records.ts'
import { removingPath } from '../config/errands.ts'
import { counted } from '../config/plain-text.ts'
import { touch, uniqueName } from '../config/private-files.ts'
import { appendRecord, signature } from '../store/append.ts'

/** Keeps each far below the limit on a record's size. */
const TARGETS_IN_ONE = 50_000

export type Targets = Pick<Removal, 'records' | 'files'>

/** From here on the removal will happen: any later run finishes it. */
export async function writeTombstones(
  project: string,
  { records, files = [] }: Targets,
  author?: string,
): Promise<void> {
  const write = async (targets: Targets, subject: string): Promise<void> => {
    const signed = signature('removal')
    const removal: Removal = {
      ...signed,
      author: author ?? signed.author,
      by: 'human',
      clock: 0,
      ...targets,
      text: '',
    }
    await appendRecord(project, removal, subject)
  }
  // Before, in case of a kill; and after, in case a purge that was running has cleared the first.
  touch(removingPath(uniqueName()))
  for (let start = 0; start < records.length; start += TARGETS_IN_ONE) {
    const some = records.slice(start, start + TARGETS_IN_ONE)
    await write({ records: some }, `remove: ${some.length === 1 ? some[0] : counted(some.length, 'record')}`)
  }
  for (let start = 0, end = 0; start < files.length; start = end) {
    for (let size = 0; end < files.length && size < TARGETS_IN_ONE; end++)
      size += 3 + (files[end]?.entries.length ?? 0)
    await write({ records: [], files: files.slice(start, end) }, `prune: ${counted(end - start, 'file')}`)
  }
  touch(removingPath(uniqueName()))
}
