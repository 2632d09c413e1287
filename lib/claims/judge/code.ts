// Which changes can alter the result of a check.
import { extname } from 'node:path/posix'
import type { FileEdit } from '../../sessions/model/events.ts'

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|dev)(?:\/|$)/
const DOCUMENT =
  /\.(?:md|mdx|markdown|rst|adoc|txt|log|out|bak|orig|tmp|patch|diff|png|jpe?g|gif|webp|svg|pdf|mp4)$|(?:^|\/)(?:LICEN[CS]E|NOTICE|README|CHANGELOG|AUTHORS|CODEOWNERS|\.gitignore|\.DS_Store)$/i
const BUILD_INPUT = /(?:^|\/)(?:CMakeLists|requirements[\w-]*|constraints)\.txt$/
const NOT_SOURCE =
  /(?:^|\/)(?:\.git|\.claude(?!\/worktrees)|\.codex(?!\/worktrees)|\.entire|\.github|node_modules|__pycache__|\.\w+_cache|\.cache|dist|target|coverage|tmp|docs?)(?:\/|$)/

const SLASH_COMMENT = /^(?:\/\/|\/\*(?!.*\*\/\s*\S)|\*(?: |\/$|$))/
const HASH_FILES = /^\.(?:py|rb|sh|bash|zsh|ya?ml|toml|rake|pl|r|ex|exs|cfg|tf|nix)$/
const INDENTED_FILES = /^\.(?:py|ya?ml)$/
/** Comments that the compiler obeys. */
const DIRECTIVE = /^(?:\/\/go:|\/\/ ?\+build|#!|\/\/\/ <reference)|@ts-|# (?:type|pyright): /

export function isWithin(folder: string, path: string): boolean {
  return folder !== '' && `${path}/`.startsWith(`${folder.replace(/\/$/, '')}/`)
}

/** A project may itself be in a temporary folder. */
export function isScratch(path: string, root: string): boolean {
  return TEMPORARY.test(path) && !isWithin(root, path)
}

export function isCodeFile(path: string, root: string): boolean {
  if (isScratch(path, root)) return false
  const relative = isWithin(root, path) ? path.slice(root.length) : path
  return !NOT_SOURCE.test(relative) && (!DOCUMENT.test(path) || BUILD_INPUT.test(path))
}

export function sideOf({ hunks }: FileEdit, sign: '-' | '+'): string[] {
  return hunks.flatMap(({ lines }) =>
    lines.filter((line) => line[0] === sign || line[0] === ' ').map((line) => line.slice(1)),
  )
}

export type Depth = 'layout' | 'comments' | 'code'

export function depthOf(edit: FileEdit): Depth {
  if (edit.change !== 'update' || edit.movedTo || edit.hunks.length === 0) return 'code'
  const extension = extname(edit.path)
  const usesHash = HASH_FILES.test(extension)
  const squeezed = (lines: readonly string[]): string =>
    INDENTED_FILES.test(extension)
      ? lines
          .map((line) => line.trimEnd())
          .filter(Boolean)
          .join('\n')
      : lines.map((line) => line.trim().replace(/\s+/g, ' ')).join('')
  const withoutComment = (line: string): string => {
    const text = line.trim()
    if (DIRECTIVE.test(text)) return line
    if (usesHash ? text.startsWith('#') : SLASH_COMMENT.test(text)) return ''
    const start = line.indexOf(usesHash ? ' #' : ' //')
    const isInString = (line.slice(0, start).match(/["'`]/g) ?? []).length % 2 === 1
    return start < 0 || isInString ? line : line.slice(0, start)
  }
  const [before, after] = [sideOf(edit, '-'), sideOf(edit, '+')]
  if (squeezed(before) === squeezed(after)) return 'layout'
  return squeezed(before.map(withoutComment)) === squeezed(after.map(withoutComment)) ? 'comments' : 'code'
}
