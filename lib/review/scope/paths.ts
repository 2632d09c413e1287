// What the target, `--ignore-path` and `--copy` mean, from the repository's top.
import { isAbsolute, join, relative, resolve } from 'node:path'
import { UserError } from '../../config/errors.ts'
import { oneLine } from '../../config/plain-text.ts'
import type { ReviewOptions } from '../options.ts'
import type { Scope } from '../review.ts'
import { entryAt, pathInside, realPathInside } from './tree.ts'

type Where = Pick<Scope, 'root' | 'subfolder'>

/** From the target, and from the top: whichever the user had in mind. */
function readingsOf({ root, subfolder = '' }: Where, target: string, path: string): string[] {
  // The target may have been named through a link.
  const fromTarget = join(subfolder, relative(target, resolve(target, path)))
  const readings = isAbsolute(path) ? [path, fromTarget] : [fromTarget, path]
  return path ? [...new Set(readings.flatMap((reading) => pathInside(root, reading) || []))] : []
}

function notInside(flag: string, path: string): UserError {
  return new UserError('bad-path', `${flag} "${oneLine(path)}" must name something inside the repository.`)
}

export function pathspecsOf(where: Where, options: Pick<ReviewOptions, 'target' | 'ignorePaths'>): string[] {
  const excluded = options.ignorePaths.flatMap((pattern) => {
    const paths = readingsOf(where, options.target, pattern)
    if (paths.length === 0) throw notInside('--ignore-path', pattern)
    const isGlob = /[*?[]/.test(pattern)
    const globs = !isGlob ? [] : pattern.includes('/') ? paths : [`**/${pattern}`]
    return [
      ...paths.map((path) => `:(exclude,literal)${path}`),
      ...globs.flatMap((glob) => [`:(exclude,glob)${glob}`, `:(exclude,glob)${glob}/**`]),
    ]
  })
  return [where.subfolder ? `:(literal)${where.subfolder}` : '.', ...excluded]
}

export function pathsToCopy(where: Where, options: Pick<ReviewOptions, 'target' | 'copy'>): string[] {
  return options.copy.map((named) => {
    const paths = readingsOf(where, options.target, named)
    const path = paths.find((reading) => entryAt(join(where.root, reading)))
    if (paths.length === 0 || (path && !realPathInside(where.root, path))) throw notInside('--copy', named)
    if (!path) throw new UserError('bad-path', `--copy "${oneLine(named)}" does not exist. Check the path.`)
    return path
  })
}
