import type { Post, Question } from '../../schemas/records.ts'
import { formerNames } from '../project/former-names.ts'
import { issueKeyOf, withoutHash } from '../project/issue-key.ts'
import type { Place } from '../project/place.ts'
import { appendRecord, signature } from '../store/append.ts'
import { whileWriting } from '../store/writers.ts'
import { checkLine, questionId, type PostDraft, type QuestionDraft } from './draft.ts'
import { gather } from './gather.ts'
import { storeItems, versionedPath } from './store-items.ts'
import { subjectOf } from './subjects.ts'
import type { Thread } from './thread.ts'
import { UserError } from '../config/errors.ts'
import { groupsOf } from './filing.ts'
import { openFeed } from './queries.ts'
import { seriesForPath, seriesToContinue } from './versions.ts'
import { oneLine } from '../config/plain-text.ts'

export interface Origin extends Place {
  issue?: string
  session?: string
}

export interface Relations {
  /** For the first files in order, the series that each joins. */
  revises: string[]
  from: NonNullable<Post['from']>
}

export interface CreatedPost extends Thread {
  leftOut: string[]
}

function optionKey(index: number): string {
  return index < 26 ? String.fromCharCode('A'.charCodeAt(0) + index) : String(index + 1)
}

function trimmed(text: string | undefined): string | undefined {
  return text?.trim() || undefined
}

function questionOf(draft: QuestionDraft, index: number, idsOf: (paths: string[]) => string[]): Question {
  return {
    id: questionId(draft, index),
    text: draft.text.trim(),
    why: trimmed(draft.why),
    multi: draft.multi || undefined,
    items: idsOf(draft.files),
    options: draft.options.map(({ label, body, files, excerpt, alone }, position) => ({
      id: `o${position + 1}`,
      key: optionKey(position),
      label: trimmed(label),
      body: trimmed(body),
      excerpt,
      alone,
      items: idsOf(files),
    })),
  }
}

/** Two files of one post cannot each be the next version of the same thing. */
function checkOneVersionEach(paths: readonly string[], places: readonly { series: string }[]): void {
  for (const [position, { series }] of places.entries()) {
    const first = paths[places.findIndex((other) => other.series === series)]
    if (first !== paths[position])
      throw new UserError(
        'usage',
        `${oneLine(`${first} and ${paths[position]}`, 400)} would be versions of the same file, through --revises. Show them in separate posts, or copy one to a new name and show it without --revises.`,
      )
  }
}

/** Where a post belongs when its branch has this name. */
function workOf(
  { issue: given = '', lane, branch }: Origin,
  name?: string,
): { issue?: string; group: string } {
  const issue = withoutHash(given) || (name && issueKeyOf(name))
  const [group = ''] = groupsOf({ issue, lane: (lane === branch && name) || lane })
  return { issue, group }
}

/** Checks everything first, so a refusal stores nothing. */
export async function createPost(
  draft: PostDraft,
  origin: Origin,
  { revises, from }: Relations = { revises: [], from: [] },
): Promise<CreatedPost> {
  const { projectId, project, lane, branch, session } = origin
  for (const name of [project, lane, origin.issue]) checkLine(name, 'a project, lane or issue')
  const { sources, of, leftOut } = await gather(draft, origin.root)

  if (revises.length > sources.length)
    throw new UserError(
      'usage',
      '--revises is given more often than there are files. Give it once for each, in order.',
    )

  const { issue, group } = workOf(origin, branch)
  const { branches, folders } = formerNames(origin)
  const formerGroups = [
    ...branches.map((name) => workOf(origin, name).group),
    ...folders.map((folder) => workOf({ ...origin, lane: folder }, branch).group),
  ]
  const index = await openFeed(projectId)
  const paths = sources.map((source) => versionedPath(source, origin.root))
  const places = paths.map((path, position) => {
    const own = seriesForPath(group, path)
    const former = formerGroups.map((one) => seriesForPath(one, path))
    const series = revises[position] ?? seriesToContinue(index, own, former)
    return { series, ownSeries: series === own && !revises[position] ? undefined : own }
  })
  checkOneVersionEach(paths, places)
  return whileWriting(async () => {
    const { items, files } = await storeItems(sources, origin.root, places)
    const idsOf = (named: string[]): string[] =>
      of.get(named)?.flatMap((source) => items.get(source)?.id ?? []) ?? []
    const questions = draft.questions.map((question, index) => questionOf(question, index, idsOf))
    const post: Post = {
      ...signature('post'),
      by: 'agent',
      session,
      clock: 0,
      project,
      lane,
      branch,
      issue,
      title: trimmed(draft.title) ?? (questions.length === 1 ? questions[0]?.text : undefined),
      tags: [...new Set(draft.tags.flatMap((tag) => trimmed(tag) ?? []))],
      items: [...items.values()],
      questions,
      from: from.length > 0 ? from : undefined,
      reel: draft.reel,
      awaitedBy: draft.awaitedBy,
      text: draft.note?.trim() ?? '',
    }
    const tree = await appendRecord(projectId, post, subjectOf(post, post), files)
    return { projectId, post, tree, responses: [], held: [], trees: new Map(), leftOut, index }
  })
}
