// Files that are stored although nobody named them: a folder's contents, and what a file refers to.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { LIMITS } from '../../schemas/limits.ts'
import { tolerating, UserError } from '../config/errors.ts'
import { dataHome } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { pathWithin, readStart } from '../shell/files.ts'
import { hasSecretName, holdsPrivateKey } from '../shell/secrets.ts'
import { candidatesFor, localPathOf } from './bundle-paths.ts'
import { referenceReader } from './references.ts'

const SCANNED_BYTES = 64 * 1024 * 1024
const NO_SUCH_FILE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'EACCES']
/** A site has files such as `tokens.css` and `password-field.js`. */
const SITE_CODE = /\.(?:css|m?js|html?|wasm|woff2?)$/i

function isFile(path: string): boolean {
  return tolerating(NO_SUCH_FILE, () => statSync(path, { throwIfNoEntry: false })?.isFile()) ?? false
}

export class Companions {
  /** In the order found. */
  readonly files = new Set<string>()
  private readonly folder: string
  private readonly boundary: string
  private readonly leaveOut: (path: string, why: string) => void

  /** `folder` is a real path: the one that was named, or that holds the named file. */
  constructor(folder: string, projectRoot: string, leaveOut: (path: string, why: string) => void) {
    const inProject =
      pathWithin(projectRoot, folder) !== undefined && pathWithin(projectRoot, homedir()) === undefined
    this.folder = folder
    this.boundary = inProject ? projectRoot : folder
    this.leaveOut = leaveOut
  }

  addFolder(folder: string = this.folder): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name)
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
      if (entry.isDirectory()) this.addFolder(path)
      else if (isFile(path)) this.add(path)
      else this.leaveOut(path, 'not a regular file')
    }
  }

  /** Follows references from this file, and from those that it leads to. `as` is the name that tells its format. */
  addReferencesOf(start: string, as: string): void {
    const queue = new Set([start])
    for (const file of queue) {
      const read = referenceReader(file === start ? as : file)
      if (!read || statSync(file).size > SCANNED_BYTES) continue
      const seen = new Set<string>()
      for (const { target, guessed } of read(readFileSync(file))) {
        const local = seen.has(target) ? undefined : localPathOf(target)
        seen.add(target)
        if (!local) continue
        // A script's imports start from its own folder, and its other paths from the page's.
        const found = [...new Set([dirname(file), this.folder])]
          .flatMap((from) => candidatesFor(local, from))
          .find(isFile)
        if (!found && !guessed) this.leaveOut(join(dirname(file), local), 'not found')
        if (found && !queue.has(found) && this.add(found)) queue.add(found)
      }
    }
  }

  private objectionTo(path: string): string | undefined {
    const real = realpathSync.native(path)
    const outside = [path, real].some((spelling) => pathWithin(this.boundary, spelling) === undefined)
    if (outside || pathWithin(dataHome(), real) !== undefined) return 'outside the project'
    const near = [path, real].map((spelling) => relative(this.folder, spelling))
    if (near.some((spelling) => /(?:^|\/)\.(?!\.\/)/.test(spelling))) return 'hidden'
    const start = tolerating(['EACCES'], () => readStart(real, 4096))
    if (start === undefined) return 'unreadable'
    const secret =
      holdsPrivateKey(start) ||
      near.some((spelling) => hasSecretName(SITE_CODE.test(spelling) ? dirname(spelling) : spelling))
    return secret ? 'may be a secret' : undefined
  }

  private add(path: string): boolean {
    const objection = this.files.has(path) ? undefined : this.objectionTo(path)
    if (objection) this.leaveOut(path, objection)
    else if (this.files.add(path).size > LIMITS.sideFilesPerPost) {
      throw new UserError(
        'over-limit',
        `${oneLine(this.folder, 300)} brings over ${LIMITS.sideFilesPerPost} files, which is the limit. Name a smaller folder.`,
      )
    }
    return !objection
  }
}
