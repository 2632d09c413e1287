// From the arguments of `devlog add`, `edit` and `retract` to an entry's words and files.
import { existsSync } from 'node:fs'
import { LIMITS } from '../../schemas/limits.ts'
import type { Post, Sections } from '../../schemas/records.ts'
import { UserError } from '../config/errors.ts'
import { readTextInput } from '../config/input.ts'
import { inAgentShell } from '../config/settings.ts'
import type { NamedFile, Sides } from '../devlog/entry-files.ts'
import { SECTION_NAMES, splitSections } from '../devlog/sections.ts'
import { readThread } from '../feed/queries.ts'
import type { Thread } from '../feed/thread.ts'
import type { Arguments } from './arguments.ts'
import { fileNamed } from './relations.ts'
import { targetOf } from './target.ts'

const STORED_FILE = /^(?:[ip]_[0-9a-z]{4,14}|[0-9a-f]{6})(?::\d+)?$|^https?:\S+[#&]post=/

export function writer(): Post['by'] {
  return inAgentShell() ? 'agent' : 'human'
}

/** Only what was given. A flag goes before a heading in the summary, and an empty one stays as the empty string. */
export function sectionsOf(args: Arguments): Sections {
  if (SECTION_NAMES.filter((name) => args.get(name) === '-').length > 1)
    throw args.misuse(
      'Only one flag can read standard input. Give --summary - with a heading for each section',
    )
  const sections: Sections = {}
  for (const name of SECTION_NAMES) {
    const typed = args.get(name)
    if (typed === undefined) continue
    const text = typed === '-' ? readTextInput(LIMITS.textLength * 16, 'The text') : typed
    const words = text.replace(/\r\n?/g, '\n').trim()
    // A here-document that was forgotten must not pass for a wish to clear the section.
    if (typed === '-' && !words) throw args.misuse(`Standard input is empty. For no text, give --${name} ""`)
    Object.assign(sections, name === 'summary' && words ? splitSections(words) : { [name]: words })
  }
  return sections
}

/** `--before` and `--after` each take the operands that follow them. The first `skipped` operands are no files. */
export function typedSides(args: Arguments, skipped = 0): Sides<string> {
  const sides: Sides<string> = { before: [], after: [], others: [] }
  const operands = args.inOrder.filter(({ name }) => name === undefined).slice(skipped)
  let side: keyof Sides<string> = 'others'
  for (const argument of args.inOrder) {
    if (argument.name === 'before' || argument.name === 'after') side = argument.name
    if (argument.name === side || operands.includes(argument)) sides[side].push(argument.value)
  }
  for (const name of ['before', 'after']) args.refuseBoth(name, `no-${name}`)
  return sides
}

export function isPath(typed: string): boolean {
  return !STORED_FILE.test(typed) || existsSync(typed)
}

export async function namedSides(typed: Sides<string>, projectId: string): Promise<Sides<NamedFile>> {
  const sides: Sides<NamedFile> = { before: [], after: [], others: [] }
  for (const side of ['before', 'after', 'others'] as const)
    for (const one of typed[side])
      sides[side].push(isPath(one) ? one : await fileNamed(one, 'the entry', projectId))
  return sides
}

export async function entryOf(args: Arguments): Promise<Thread> {
  const { thread } = await targetOf(args, 'The entry')
  if (!thread.post.devlog)
    throw new UserError(
      'not-an-entry',
      `${thread.post.id} is a post, and no devlog entry. "dailies devlog list" shows those.`,
    )
  // A file's id may lead to the entry as it once stood.
  return (await readThread(thread.projectId, thread.post.id)) ?? thread
}
