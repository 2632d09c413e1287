import { closeSync, openSync } from 'node:fs'
import type { Trajectory } from '../../../schemas/atif.ts'
import { messageOf, unlessMissing, UserError } from '../../config/errors.ts'
import { jsonText, writeAll } from '../../config/output.ts'
import { PRIVATE_FILE } from '../../config/private-files.ts'
import { readStart } from '../../shell/files.ts'

const EXPORT_START = /^\s*\{\s*"schema_version"\s*:\s*"ATIF-/
const START_BYTES = 256

/** A step on each line: the whole may be longer than a string can be. */
export function writeTrajectory(descriptor: number, { steps, ...rest }: Trajectory): void {
  writeAll(descriptor, `${jsonText(rest).slice(0, -1)},"steps":[`)
  for (const [index, step] of steps.entries())
    writeAll(descriptor, `${index > 0 ? ',' : ''}\n${jsonText(step)}`)
  writeAll(descriptor, '\n]}\n')
}

/** An empty file has nothing to lose, and nor has a device or a pipe. */
function holdsOtherWork(path: string): boolean {
  const start = unlessMissing(() => readStart(path, START_BYTES))
  return start ? !EXPORT_START.test(start) : false
}

/** `flag` is the one that named the path. Without a trajectory, it only sees that the path is free. */
export function saveTrajectory(path: string, trajectory: Trajectory | undefined, flag: string): void {
  try {
    if (holdsOtherWork(path))
      throw new Error('it exists and is not an earlier export, so it was left as it is')
    if (!trajectory) return
    const descriptor = openSync(path, 'w', PRIVATE_FILE)
    writeTrajectory(descriptor, trajectory)
    closeSync(descriptor)
  } catch (error) {
    throw new UserError('cannot-write', `Cannot write ${path}: ${messageOf(error)}. Give another ${flag}.`)
  }
}
