// `--revises`, `--from` and `--resolves`: how a new post stands to earlier ones.
import { existsSync } from 'node:fs'
import type { Item } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { counted } from '../config/plain-text.ts'
import type { Relations } from '../feed/create-post.ts'
import { findTarget } from '../feed/find.ts'
import { findNotes, type NamedNote } from '../feed/resolve.ts'
import type { Thread } from '../feed/thread.ts'
import type { Arguments } from './arguments.ts'

export async function fileNamed(
  typed: string,
  flag: string,
  projectId: string,
): Promise<{ thread: Thread; item: Item }> {
  if (existsSync(typed))
    throw new UserError(
      'usage',
      `${flag} takes the id of a file that was shown, not a path. "dailies list --json" has them.`,
    )
  const { thread, item } = await findTarget(typed, projectId)
  const { id, items } = thread.post
  const only = item ?? (items.length === 1 ? items[0] : undefined)
  if (!only)
    throw new UserError(
      'usage',
      `${id} has ${counted(items.length, 'file')}. Name one for ${flag}, as POST:N.`,
    )
  return { thread, item: only }
}

export async function relationsOf(
  args: Arguments,
  projectId: string,
): Promise<Relations & { resolves: NamedNote[] }> {
  const [revises, from]: [string[], Relations['from']] = [[], []]
  for (const typed of args.all('revises')) {
    const { item, thread } = await fileNamed(typed, '--revises', projectId)
    if (thread.projectId !== projectId || !item.series)
      throw new UserError(
        'usage',
        `${item.id} is in another project, so it cannot be revised here. Use --from.`,
      )
    revises.push(item.series)
  }
  for (const typed of args.all('from')) {
    const { thread, item } = await fileNamed(typed, '--from', projectId)
    from.push({ post: thread.post.id, item: item.id })
  }
  return { revises, from, resolves: await findNotes(args.all('resolves'), projectId) }
}
