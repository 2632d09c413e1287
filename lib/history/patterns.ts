// What `--grep`, `--author` and `-- PATH` are given, made into tests.
import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { searchWords } from '../../schemas/search.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'

export interface Pattern {
  expression: RegExp
  /** A match holds every word of one of these, spelled as the index's text has them. */
  alternatives: string[][]
}

const ESCAPE = /\\(?:k<[^>]*>|[uxc\d]\w*|.)/gs
const CLASS = /\[[^\]]*\]/g
const INNERMOST_GROUP = /\([^()]*\)/g
const OPTIONAL = /.(?:[?*]|\{\d+(?:,\d*)?\})/gsu

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

/** Whatever is not plainly literal becomes a gap, so this may find too few words and never too many. */
function literalWords(source: string): string[][] {
  let plain = source.replace(ESCAPE, '.').replace(CLASS, '.')
  for (let before = ''; before !== plain;) [before, plain] = [plain, plain.replace(INNERMOST_GROUP, '.')]
  return plain.split('|').map((one) => searchWords(one.replace(OPTIONAL, '.').replace(/[.^$+?]/g, ' ')))
}

export function patternOf(
  typed: string,
  flag: string,
  how: { ignoreCase: boolean; fixed: boolean },
): Pattern {
  const source = how.fixed ? escaped(typed) : typed
  try {
    return { expression: new RegExp(source, how.ignoreCase ? 'im' : 'm'), alternatives: literalWords(source) }
  } catch (error) {
    const cause = messageOf(error).split(': ').at(-1)?.toLowerCase()
    throw new UserError(
      'bad-pattern',
      `${flag} "${oneLine(typed)}" is not a regular expression (${cause}). Add -F to look for the text as it is.`,
    )
  }
}

/** The file may be long gone, so links are resolved in as much of its folder as is left. */
function realFolder(folder: string): string {
  return existsSync(folder)
    ? realpathSync.native(folder)
    : join(realFolder(dirname(folder)), basename(folder))
}

function pathExpression(typed: string, root: string): RegExp {
  const whole = resolve(typed)
  const path = relative(root, join(realFolder(dirname(whole)), basename(whole)))
  if (path === '..' || path.startsWith('../')) {
    throw new UserError(
      'outside-project',
      `${oneLine(typed)} is outside this project, and only paths within it are recorded. Find it by name with --grep.`,
    )
  }
  // As in git, a wildcard also crosses folders.
  const wild = escaped(path).replaceAll('\\*', '.*').replaceAll('\\?', '.')
  return new RegExp(path ? `^${wild}(?:/|$)` : '', 's')
}

/** Files, folders or wildcards, relative to the current folder. The test takes paths relative to `root`. */
export function pathTest(typed: readonly string[], root: string): (source: string) => boolean {
  const expressions = typed.map((one) => pathExpression(one, root))
  return (source) => expressions.some((expression) => expression.test(source))
}
