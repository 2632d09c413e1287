// What lies around a change: the files that it leans on, those that lean on it, and the repository's rules.
import { basename } from 'node:path'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import { redactText } from '../../sessions/redact/text.ts'
import type { Change, Workspace } from '../review.ts'
import { gitList } from './git.ts'
import { Files } from './files.ts'
import { importsOf, resolverOf } from './imports.ts'
import { foldersAbove, isUnder, readSource, realPathInside } from './tree.ts'

const MOST_SCANNED = 5000
const MOST_SCAN_MS = 5000
const MOST_NEIGHBOURS = 20
const MOST_CONVENTIONS = 16
const CONVENTION_LENGTH = 6000
const ALL_CONVENTIONS_LENGTH = 24_000

const GUIDE = /^(?:CLAUDE\.md|AGENTS\.md|CONTRIBUTING(?:\.\w+)?)$/i
const TOOL_CONFIG =
  /^(?:\.?(?:eslint|prettier|stylelint|oxlint|oxfmt)(?:rc(?:\.\w+)?|\.config\.\w+)|biome\.jsonc?|tsconfig\.json|\.editorconfig|\.?ruff\.toml|pyproject\.toml|\.flake8|\.?pylintrc|mypy\.ini|\.golangci\.\w+|\.?(?:rustfmt|clippy)\.toml|\.(?:rubocop|standard|swiftlint)\.yml|\.swift-?format|\.(?:credo|formatter)\.exs|\.clang-(?:format|tidy)|checkstyle\.xml|detekt\.yml)$/

export interface Neighbours {
  /** A changed file. */
  path: string
  imports: string[]
  importedBy: string[]
}

export interface Convention {
  path: string
  /** Redacted, and cut if it is long. */
  text: string
}

export interface Prescan {
  /** Only the changed files that have any. */
  files: Neighbours[]
  /** Guides before tools' settings, and from the top down, so that a nearer one has the last word. */
  conventions: Convention[]
  /** The search for importers stopped at its limit. */
  isPartial: boolean
}

function conventionsFor(folder: string, changed: readonly string[], files: Files): Convention[] {
  const paths = new Set<string>()
  for (const above of new Set(changed.map((path) => foldersAbove(path).join('\0')))) {
    const near = [...above.split('\0'), '.github', '.claude', 'docs'].flatMap((place) =>
      files.inFolder(place),
    )
    const tools = near.filter((path) => TOOL_CONFIG.test(basename(path)))
    // Guides add up, but a tool reads only its nearest settings.
    const nearest = tools.filter((path) => tools.find((other) => basename(other) === basename(path)) === path)
    for (const path of [...near.filter((path) => GUIDE.test(basename(path))), ...nearest]) paths.add(path)
  }
  const rank = (path: string): number => (GUIDE.test(basename(path)) ? 0 : 1)
  const conventions: Convention[] = []
  let room = ALL_CONVENTIONS_LENGTH
  const seen = new Set<string>()
  for (const path of [...paths].toSorted(
    (a, b) => rank(a) - rank(b) || foldersAbove(a).length - foldersAbove(b).length,
  )) {
    if (room <= 0 || conventions.length === MOST_CONVENTIONS) break
    const whole = readSource(folder, path)?.trim()
    // CLAUDE.md is often a link to AGENTS.md.
    if (!whole || seen.has(whole)) continue
    seen.add(whole)
    const text = redactText(whole, path).slice(0, Math.min(CONVENTION_LENGTH, room))
    room -= text.length
    conventions.push({ path, text })
  }
  return conventions
}

export function prescan({ folder, copied }: Workspace, change: Pick<Change, 'files'>): Prescan {
  const changed = change.files.map(({ path }) => path)
  const listed = gitList(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  // A deleted file stays in the list, since whoever still imports it is broken. So does a renamed one's old name.
  const oldNames = new Map(
    change.files.map(({ path, patch }) => [/\nrename from (.+)/.exec(patch)?.[1] ?? path, path]),
  )
  const paths = [...new Set([...changed, ...oldNames.keys(), ...listed])].filter(
    (path) => !isSecretFile(path) && !isUnder(path, copied),
  )
  const files = new Files(paths, (path) => readSource(folder, path))

  const neighbours = new Map(
    changed.map((path): [string, Neighbours] => [path, { path, imports: [], importedBy: [] }]),
  )
  const languages = new Set(changed.flatMap((path) => resolverOf(path) ?? []))
  const near = new Set(changed.flatMap(foldersAbove))
  const nearness = (path: string): number =>
    neighbours.has(path) ? -1 : foldersAbove(path).findIndex((above) => near.has(above))
  const sources = paths
    .filter((path) => [...languages].some((language) => language === resolverOf(path)))
    .map((path) => ({ path, distance: nearness(path) }))
    .toSorted((a, b) => a.distance - b.distance)

  const deadline = performance.now() + MOST_SCAN_MS
  let scanned = 0
  for (const { path } of sources) {
    if (scanned === MOST_SCANNED || performance.now() > deadline) break
    scanned++
    const imports = importsOf(path, readSource(folder, path) ?? '', files)
    const own = neighbours.get(path)
    if (own)
      own.imports = imports.slice(0, MOST_NEIGHBOURS).filter((imported) => realPathInside(folder, imported))
    for (const imported of imports) {
      const importers = neighbours.get(oldNames.get(imported) ?? imported)?.importedBy
      if (importers && importers.length < MOST_NEIGHBOURS) importers.push(path)
    }
  }
  return {
    files: [...neighbours.values()].filter(
      ({ imports, importedBy }) => imports.length + importedBy.length > 0,
    ),
    conventions: conventionsFor(folder, changed, files),
    isPartial: scanned < sources.length,
  }
}
