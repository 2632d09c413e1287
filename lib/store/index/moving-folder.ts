// A purge moves an index to a new folder. A reader that has it open must follow, or it would find nothing and say so.
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { listFolder, readBytes, readText } from '../../config/private-files.ts'

export const GENERATION_PREFIX = 'built-'

export class MovingFolder {
  private path: string

  constructor(path: string) {
    this.path = path
  }

  read(name: string): Buffer | undefined {
    return readBytes(`${this.path}/${name}`) ?? (this.follow() ? this.read(name) : undefined)
  }

  list(name: string): string[] {
    const names = listFolder(`${this.path}/${name}`)
    return names.length === 0 && this.follow() ? this.list(name) : names
  }

  pathOf(name: string): string {
    this.follow()
    return `${this.path}/${name}`
  }

  /** False when it has not moved. While the new folder is being mended, `current` does not name it yet. */
  private follow(): boolean {
    if (existsSync(`${this.path}/stamp`) || !basename(this.path).startsWith(GENERATION_PREFIX)) return false
    const home = dirname(this.path)
    const next = [readText(`${home}/current`), ...listFolder(home)].find(
      (name) => name && existsSync(`${home}/${name}/stamp`),
    )
    if (next) this.path = `${home}/${next}`
    return next !== undefined
  }
}
