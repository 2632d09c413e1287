import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { formatBytes } from '../../schemas/bytes.ts'
import { removalIsUnfinished } from '../config/errands.ts'
import { tolerating } from '../config/errors.ts'
import { logPath } from '../config/log.ts'
import { cachePath, dataHome, statePath, storePath } from '../config/paths.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { childProcesses } from '../config/processes.ts'
import { FEED_PLAN } from '../feed/filing.ts'
import { quote } from '../shell/quote.ts'
import { currentGeneration, indexHome } from '../store/index/open-index.ts'
import { ProjectIndex, UNREADABLE } from '../store/index/project-index.ts'
import { tipsByProject, tipsUnder } from '../store/refs.ts'
import { isolatedGitEnv, storeExists } from '../store/repository.ts'
import { packingIsDue } from '../sync/upkeep.ts'
import { failure, fine, unlessAny, warning, type Verdict } from './finding.ts'

const OLDEST_GIT = { major: 2, minor: 29 }
const LITTLE_SPACE = 2 ** 30
const NO_SPACE = 16 * 2 ** 20

export function checkGit(): Verdict {
  const { stdout } = childProcesses().spawnSync('git', ['--version'], { encoding: 'utf8' })
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout ?? '') ?? []
  const fix = `Install git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or later.`
  if (!version) return failure('There is no git on PATH.', fix)
  const isOld = (Number(major) - OLDEST_GIT.major || Number(minor) - OLDEST_GIT.minor) < 0
  return isOld ? warning(`git ${version} is older than Dailies needs.`, fix) : fine(version)
}

/** Reads each ref's newest commit with its trees, and looks for their files. `git fsck` is the thorough way. */
function damage(): Verdict | undefined {
  const tips = Object.values(tipsUnder('refs'))
  const { status, stderr, error } = childProcesses().spawnSync(
    'git',
    ['rev-list', '--objects', '--no-walk', '--quiet', '--stdin'],
    { env: isolatedGitEnv(), input: tips.map((tip) => `${tip}\n`).join(''), encoding: 'utf8' },
  )
  // A missing git has a finding of its own.
  if (status === 0 || (error && status === null)) return undefined
  return failure(
    `The repository is damaged: ${oneLine(stderr, 200)}`,
    `"dailies git fsck" lists the damage. Restore ${storePath()} from a backup, or move it aside and sync from your remote.`,
  )
}

/** From the index as it stands, since catching it up would write. */
function unreadableRecords(): Verdict | undefined {
  const ids = [...tipsByProject().keys()].flatMap((project) => {
    const folder = currentGeneration(indexHome(project, FEED_PLAN))?.folder
    return folder ? new ProjectIndex(project, folder).marks(UNREADABLE) : []
  })
  if (ids.length === 0) return undefined
  return warning(
    `${counted(ids.length, 'record')} cannot be read: ${oneLine(ids.join(' '), 200)}`,
    `The rest is unaffected. ${logPath()} says why, and "dailies git log --all -p --grep ID" shows one.`,
  )
}

export function checkStore(): Verdict[] {
  if (storeExists()) {
    return unlessAny(
      [
        damage(),
        unreadableRecords(),
        removalIsUnfinished() && warning('A removal is not finished.', 'Run "dailies background upkeep".'),
        packingIsDue() && warning('Packing is overdue.', 'Run "dailies background upkeep".'),
      ],
      storePath(),
    )
  }
  return [
    existsSync(storePath())
      ? failure(`${storePath()} is not a git repository.`, 'Move it aside.')
      : fine('None yet. The first post makes it.'),
  ]
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path))
}

function isWritable(folder: string): boolean {
  const attempt = (): boolean => (
    accessSync(folder, constants.W_OK | constants.X_OK),
    statSync(folder).isDirectory()
  )
  return tolerating(['EACCES', 'EROFS', 'EPERM'], attempt) ?? false
}

export function checkPermissions(): Verdict[] {
  const folders = [storePath(), statePath(), cachePath()]
  const closed = [...folders, storePath('objects'), storePath('refs')]
    .map(nearestExisting)
    .find((one) => !isWritable(one))
  const letsOthersIn = (folder: string): boolean =>
    existsSync(folder) && (statSync(folder).mode & 0o077) !== 0
  const exposed = letsOthersIn(dataHome()) && folders.find(letsOthersIn)
  return unlessAny(
    [
      closed !== undefined &&
        failure(
          `${closed} cannot be written.`,
          'Make it writable, allow it in the sandbox, or set DAILIES_HOME to another folder.',
        ),
      typeof exposed === 'string' &&
        warning(`Other users can enter ${exposed}.`, `Run: chmod 700 ${quote(exposed)}`),
    ],
    'Writable, and private.',
  )
}

export function checkSpace(): Verdict {
  const { bavail, bsize } = statfsSync(nearestExisting(dataHome()))
  const free = bavail * bsize
  const detail = `${formatBytes(free)} free.`
  const fix =
    'Free some space. "dailies status" names the largest posts. "dailies remove" and "dailies prune" free more, but need room to work.'
  return free < NO_SPACE ? failure(detail, fix) : free < LITTLE_SPACE ? warning(detail, fix) : fine(detail)
}
