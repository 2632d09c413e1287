import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { timeOf } from '../../../schemas/ids.ts'
import { exportFailure, UserError } from '../../config/errors.ts'
import { listFolder, readText } from '../../config/private-files.ts'
import { revisedEntries, revisedRows } from '../../feed/revised-entries.ts'
import { ALL_POSTS, type PostRow } from '../../feed/filing.ts'
import type { Found } from '../../feed/search.ts'
import { readThreads } from '../../feed/thread.ts'
import { newestFirst, type ProjectIndex } from '../../store/index/project-index.ts'
import { createScrubber } from './anonymous.ts'
import { EXPORT_MARK, writeSite } from './write-site.ts'

const STAGING = '.dailies-export'

export interface Choice {
  indexes: readonly ProjectIndex[]
  issue?: string
  lane?: string
  since: number
  until: number
}

function chosenPosts({ indexes, issue, lane, since, until }: Choice): Found[] {
  const posts: Found[] = []
  const revised = revisedRows(indexes.flatMap(revisedEntries))
  for (const { index, id, value: filed } of newestFirst<PostRow>(indexes, ALL_POSTS)) {
    if (timeOf(id) < since) break
    const value = revised.has(id) ? revised.get(id) : filed
    if (!value) continue
    const inIssue =
      issue === undefined || value.issue?.toUpperCase() === issue.replace(/^#/, '').toUpperCase()
    if (timeOf(id) < until && inIssue && (lane ?? value.lane) === value.lane) posts.push({ index, id })
  }
  return posts.filter(({ index, id }) => readThreads(index, [id]).some(({ untrusted }) => !untrusted))
}

/** Hidden files stay, so the folder can be a checkout that is published. */
function checkReplaceable(folder: string): void {
  const inUse = listFolder(folder).some((name) => !name.startsWith('.'))
  if (inUse && !readText(join(folder, 'index.html'))?.includes(EXPORT_MARK)) {
    throw new UserError(
      'folder-in-use',
      `${folder} holds other files. Name an empty or new folder, or an earlier export.`,
    )
  }
}

/** An earlier export in the folder is replaced whole, and only once the new one is complete. */
export async function exportSite(
  folder: string,
  choice: Choice,
  projectRoot: string,
): Promise<{ posts: number; problems: string[] }> {
  const posts = chosenPosts(choice)
  if (posts.length === 0)
    throw new UserError(
      'nothing-chosen',
      'No post matches, so nothing was exported. "dailies list --all" shows what there is.',
    )
  checkReplaceable(folder)
  const staging = join(folder, STAGING)
  try {
    rmSync(staging, { recursive: true, force: true })
    mkdirSync(staging, { recursive: true })
    const problems = await writeSite(staging, posts, createScrubber(projectRoot))
    for (const name of new Set(['media', ...readdirSync(staging)])) {
      rmSync(join(folder, name), { recursive: true, force: true })
      if (existsSync(join(staging, name))) renameSync(join(staging, name), join(folder, name))
    }
    return { posts: posts.length, problems }
  } catch (error) {
    throw exportFailure(folder, error)
  } finally {
    if (existsSync(staging)) rmSync(staging, { recursive: true })
  }
}
