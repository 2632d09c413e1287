// From `log`'s arguments to the entries that it prints.
import { existsSync } from 'node:fs'
import { UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import { either } from '../config/word-lists.ts'
import { findSession, findTarget } from '../feed/find.ts'
import { entriesOfThread, type Entry } from '../history/entry.ts'
import { KINDS, matches, type Filter } from '../history/filter.ts'
import { first } from '../history/first.ts'
import { pathTest, patternOf, type Pattern } from '../history/patterns.ts'
import { history } from '../history/walk.ts'
import { withoutHash } from '../project/issue-key.ts'
import type { Place } from '../project/place.ts'
import type { ProjectIndex } from '../store/index/project-index.ts'
import { AFTER_DASHES, type Arguments } from './arguments.ts'
import { warnOfUnknownNames } from './nothing-listed.ts'
import { periodOf } from './period.ts'
import { projectsChosen } from './chosen-projects.ts'

export interface Selection {
  indexes: ProjectIndex[]
  filter: Filter
  entries: Iterable<Entry>
}

function kindsOf(args: Arguments): string[] {
  return args
    .all('kind')
    .flatMap((list) => list.split(','))
    .map((typed) => {
      const name = typed
        .trim()
        .toLowerCase()
        .replace(/^comments?$/, 'note')
      const kind = KINDS.find((one) => [one, `${one}s`, one.replace(/y$/, 'ies')].includes(name))
      if (!kind) throw args.wrongValue('kind', either(KINDS), typed)
      return kind
    })
}

async function sessionMeant(typed: string, indexes: readonly ProjectIndex[]): Promise<string> {
  return findSession(typed, indexes) ?? (await import('./sessions-find.ts')).findSessionWithoutPosts(typed)
}

async function filterOf(
  args: Arguments,
  paths: string[],
  here: Place,
  indexes: ProjectIndex[],
): Promise<Filter> {
  const how = { ignoreCase: args.has('regexp-ignore-case'), fixed: args.has('fixed-strings') }
  const patterns = (flag: string): Pattern[] => args.all(flag).map((one) => patternOf(one, `--${flag}`, how))
  return {
    ...periodOf(args),
    kinds: kindsOf(args),
    authors: patterns('author'),
    greps: patterns('grep'),
    issues: args.all('issue').map(withoutHash),
    lanes: args.all('lane').map((lane) => lane.trim()),
    sessions: await Promise.all(args.all('session').map((typed) => sessionMeant(typed, indexes))),
    coversPath: paths.length > 0 ? pathTest(paths, here.root) : undefined,
  }
}

/** As in git, a path that exists needs no `--` before it. */
function operandsOf(args: Arguments): { post?: string; paths: string[] } {
  const isPath = (word: string): boolean => !args.has(AFTER_DASHES) && existsSync(word)
  const [post, extra] = args.positionals.filter((word) => !isPath(word))
  if (extra !== undefined)
    throw args.misuse(`log takes one post, and did not expect "${oneLine(extra)}". Put -- before paths`)
  return { post, paths: [...args.positionals.filter(isPath), ...args.all(AFTER_DASHES)] }
}

async function threadNamed(typed: string, here: Place): Promise<Entry[]> {
  try {
    return entriesOfThread((await findTarget(typed, here.projectId)).thread)
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'not-found') throw error
    throw new UserError(error.code, `${error.message} For a file that is gone, put -- before its path.`)
  }
}

export async function selectEntries(args: Arguments, here: Place): Promise<Selection> {
  const limit = args.limit()
  const { post, paths } = operandsOf(args)
  const thread = post === undefined ? undefined : await threadNamed(post, here)
  const indexes = thread?.[0] ? [thread[0].thread.index] : await projectsChosen(args, here)
  const filter = await filterOf(args, paths, here, indexes)
  warnOfUnknownNames(args, indexes)
  if (!thread && limit === undefined)
    return { indexes, filter, entries: history(indexes, filter, { oldestFirst: args.has('reverse') }) }

  const newest = first(
    thread?.filter((entry) => matches(filter, entry)).toReversed() ??
      history(indexes, filter, { wanted: limit }),
    limit ?? Infinity,
  )
  // As in git, the limit picks the newest, and only then is the order turned.
  return { indexes, filter, entries: args.has('reverse') ? [...newest].toReversed() : newest }
}
