// An answer as it is typed in a terminal: "1 3-5: keep the names".
import { LIMITS } from '../../../schemas/limits.ts'
import type { QuestionDraft } from '../../feed/draft.ts'
import type { Picked } from './sheet-keeper.ts'

type Asked = Pick<QuestionDraft, 'multi' | 'options'>

export function hintFor({ multi }: Asked): string {
  return multi
    ? 'Type numbers (1 3-5), all or none. Words for the fixers go after a colon.'
    : 'Type a number. Words for the fixer go after a colon.'
}

/** Undefined unless all of it is understood. An option that stands `alone` is "none", and has no number. */
export function readTyped(line: string, { multi, options }: Asked): Picked | undefined {
  const [head = ''] = line.split(/[:：]/)
  const words = line.slice(head.length + 1).trim()
  const picks = head.normalize('NFKC').trim().toLowerCase()
  const numbered = options.flatMap(({ alone }, position) => (alone ? [] : [position]))
  if (words.length > LIMITS.textLength) return undefined
  if (multi && picks === 'all') return { choices: numbered, words }
  if (multi && picks === 'none') return { choices: [options.findIndex(({ alone }) => alone)], words }

  const choices = new Set<number>()
  for (const part of picks
    .replace(/\s*-\s*/g, '-')
    .split(/[\s,、]+/)
    .filter(Boolean)) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? []
    const [first, last] = [Number(from), Number(to)]
    if (!(first >= 1 && first <= last && last <= numbered.length)) return undefined
    for (const position of numbered.slice(first - 1, last)) choices.add(position)
  }
  if (choices.size === 0 || (choices.size > 1 && !multi)) return undefined
  return { choices: [...choices].toSorted((a, b) => a - b), words }
}
