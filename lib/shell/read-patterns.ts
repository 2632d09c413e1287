import { resolve } from 'node:path'
import ignore from 'ignore'
import { pathWithin, spellingsOf } from './files.ts'

/** The folders that each form of `Read(…)` pattern starts from. */
export interface Anchors {
  home: string
  settings: string[]
  current: string[]
}

/** Whether the `Read(…)` patterns of one deny or ask list cover a file. */
export function matchesReadPatterns(patterns: string[], anchors: Anchors, path: string): boolean {
  const paths = spellingsOf(path)
  const floating: string[] = []
  for (const pattern of patterns) {
    const anchored = splitAnchor(pattern, anchors)
    if (!anchored) floating.push(floatingPattern(pattern))
    else if (matchesAnchored(anchored.folders, anchored.rest, paths)) return true
  }
  // These are matched together, because a `!pattern` makes an exception to the ones before it.
  return floating.length > 0 && matchesUnder(anchors.current, floating, paths)
}

function splitAnchor(pattern: string, anchors: Anchors): { folders: string[]; rest: string } | undefined {
  if (pattern.startsWith('//')) return { folders: ['/'], rest: pattern.slice(2) }
  if (pattern.startsWith('~/')) return { folders: [anchors.home], rest: pattern.slice(2) }
  if (pattern.startsWith('/')) return { folders: anchors.settings, rest: pattern.slice(1) }
  if (pattern.startsWith('../')) return { folders: anchors.current, rest: pattern }
  return undefined
}

/** In a deny or ask list, `secrets/**` covers a folder of that name at any depth. */
function floatingPattern(pattern: string): string {
  return pattern.replace(/^(!?)\.\//, '$1').replace(/^([^/!]+)\/\*\*$/, '$1/') || '**'
}

/** The pattern's leading plain folders join the anchor, so that links among them are resolved too. */
function matchesAnchored(folders: string[], pattern: string, paths: string[]): boolean {
  const plain = /^[^*?[\\]*\//.exec(pattern)?.[0] ?? ''
  const bases = folders.map((folder) => resolve(folder, `./${plain}`))
  return matchesUnder(bases, [`/${pattern.slice(plain.length) || '**'}`], paths)
}

function matchesUnder(folders: string[], patterns: string[], paths: string[]): boolean {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns)
  return folders.flatMap(spellingsOf).some((folder) =>
    paths.some((path) => {
      const way = pathWithin(folder, path)
      return !!way && matcher.ignores(way)
    }),
  )
}
