// From the arguments of `show` and `ask` to a draft. The PreToolUse hook reads a line's files from this too.
import { existsSync } from 'node:fs'
import { oneLine } from '../config/plain-text.ts'
import { typeOfName } from '../media/kinds.ts'
import type { OptionDraft, PostDraft, QuestionDraft } from '../feed/draft.ts'
import type { Arguments } from './arguments.ts'

export function frameRate(args: Arguments): number | undefined {
  const text = args.get('fps')
  if (text === undefined) return undefined
  if (Number(text) >= 0.1 && Number(text) <= 240) return Number(text)
  throw args.wrongValue('fps', 'a number from 0.1 to 240, such as 24 or 29.97')
}

function withPostFlags(args: Arguments, draft: Partial<PostDraft>): PostDraft {
  return {
    title: args.get('title') ?? draft.title,
    note: args.get('note') ?? draft.note,
    tags: [...args.all('tag'), ...(draft.tags ?? [])],
    files: draft.files ?? [],
    questions: draft.questions ?? [],
    fps: frameRate(args),
  }
}

export function draftToShow(args: Arguments): PostDraft {
  args.required(0, 'The file to show')
  return withPostFlags(args, { files: args.positionals })
}

function questionFrom(args: Arguments): QuestionDraft {
  const text = args.required(0, 'The question')
  if (typeOfName(text) && existsSync(text))
    throw args.misuse(`The question comes first, and ${oneLine(text)} is a file`)
  const asked = args.inOrder.find(({ name }) => name === undefined)
  const options: OptionDraft[] = []
  let pattern: OptionDraft | undefined
  for (const argument of args.inOrder.filter((other) => other !== asked)) {
    const { name, value } = argument
    if (name === undefined) {
      if (pattern) pattern.files.push(value)
      else options.push({ files: [value] })
    } else if (['pattern', 'option', 'about'].includes(name)) {
      const option = { label: value, files: [] }
      if (name !== 'about') options.push(option)
      pattern = name === 'pattern' ? option : undefined
    }
  }
  if (options.length === 0)
    throw args.misuse('The question has no options. Give files, --option or --pattern')
  if (!args.has('pattern') && options.filter(({ files }) => files.length > 0).length === 1) {
    throw args.misuse(
      'A single file is nothing to choose between. To ask about it, use --about FILE with --option',
    )
  }
  return { text, why: args.get('why'), multi: args.has('multi'), files: args.all('about'), options }
}

export async function draftToAsk(args: Arguments): Promise<{ draft: PostDraft; ignored: string[] }> {
  const path = args.get('file')
  if (path === undefined)
    return { draft: withPostFlags(args, { questions: [questionFrom(args)] }), ignored: [] }
  const { readSheet } = await import('../feed/sheet.ts')
  const { draft, ignored } = await readSheet(path)
  const flags = ['option', 'pattern', 'about', 'why', 'multi']
    .filter((name) => args.has(name))
    .map((name) => `--${name}`)
  return { draft: withPostFlags(args, draft), ignored: [...ignored, ...args.positionals, ...flags] }
}
