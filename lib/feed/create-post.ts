import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { LIMITS } from '../../schemas/limits.ts'
import type { Item, Post, Question } from '../../schemas/records.ts'
import { probe } from '../media/probe.ts'
import { issueKeyOf } from '../project/issue-key.ts'
import type { Place } from '../project/place.ts'
import { appendRecord, newId, signature } from '../store/append.ts'
import { entryNamer } from '../store/layout.ts'
import type { Tree } from '../store/read-object.ts'
import { ensureStore } from '../store/repository.ts'
import { writeFile } from '../store/write-file.ts'
import { checkDraft, checkLine, filesOf, questionId, type PostDraft, type QuestionDraft } from './draft.ts'
import { checkSourceFile, withSourceFile } from './source-file.ts'
import { headline, type Thread } from './thread.ts'

export interface Origin extends Place {
  issue?: string
  session?: string
}

function optionKey(index: number): string {
  return index < 26 ? String.fromCharCode('A'.charCodeAt(0) + index) : String(index + 1)
}

function trimmed(text: string | undefined): string | undefined {
  return text?.trim() || undefined
}

function sourceOf(path: string, root: string): string | undefined {
  const inside = relative(root, join(realpathSync.native(dirname(path)), basename(path)))
  return inside.startsWith('../') ? undefined : inside
}

async function storeFiles(
  paths: readonly string[],
  root: string,
): Promise<{ items: Map<string, Item>; files: Tree }> {
  const items = new Map<string, Item>()
  const files: Tree = new Map()
  const nameEntry = entryNamer()
  for (const path of paths) {
    await withSourceFile(path, LIMITS.fileBytes, async (descriptor, length) => {
      const name = basename(path)
      const { entry: stored, sha256, size } = await writeFile(descriptor, length)
      const entry = nameEntry(name)
      files.set(entry, stored)
      const source = sourceOf(path, root)
      items.set(path, {
        id: newId('item'),
        name,
        entry,
        source,
        sha256,
        size,
        ...probe(name, descriptor, size),
      })
    })
  }
  return { items, files }
}

function questionOf(draft: QuestionDraft, index: number, items: Map<string, Item>): Question {
  const idsOf = (paths: string[]): string[] =>
    [...new Set(paths)].flatMap((path) => items.get(path)?.id ?? [])
  return {
    id: questionId(draft, index),
    text: draft.text.trim(),
    why: trimmed(draft.why),
    multi: draft.multi || undefined,
    items: idsOf(draft.files),
    options: draft.options.map(({ label, body, files }, position) => ({
      id: `o${position + 1}`,
      key: optionKey(position),
      label: trimmed(label),
      body: trimmed(body),
      items: idsOf(files),
    })),
  }
}

/** Checks everything first, so a refusal stores nothing. */
export async function createPost(draft: PostDraft, origin: Origin): Promise<Thread> {
  const { projectId, project, lane, branch, session } = origin
  checkDraft(draft)
  for (const name of [project, lane, origin.issue]) checkLine(name, 'a project, lane or issue')
  const paths = filesOf(draft)
  for (const path of paths) checkSourceFile(path, LIMITS.fileBytes)

  ensureStore()
  const { items, files } = await storeFiles(paths, origin.root)
  const questions = draft.questions.map((question, index) => questionOf(question, index, items))
  const post: Post = {
    ...signature('post'),
    by: 'agent',
    session,
    clock: 0,
    project,
    lane,
    branch,
    issue: trimmed(origin.issue) ?? (branch && issueKeyOf(branch)),
    title: trimmed(draft.title) ?? (questions.length === 1 ? questions[0]?.text : undefined),
    tags: [...new Set(draft.tags.flatMap((tag) => trimmed(tag) ?? []))],
    items: [...items.values()],
    questions,
    text: draft.note?.trim() ?? '',
  }
  const tree = await appendRecord(
    projectId,
    post,
    `${questions.length > 0 ? 'ask' : 'show'}: ${headline(post)}`,
    files,
  )
  return { projectId, post, tree, responses: [] }
}
