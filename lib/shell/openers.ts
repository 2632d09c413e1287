import { parse, type Command, type Word } from 'unbash'
import { LIMITS } from '../../schemas/limits.ts'
import { programName } from './flags.ts'
import { inlineScriptOf } from './inline-script.ts'
import { literalWords } from './literal-line.ts'
import { openedFiles, type Knowledge } from './operands.ts'
import { createVariables } from './variables.ts'
import { VIEWERS } from './viewers.ts'
import { walkCommands } from './walk.ts'
import { soleCommand } from './whole-line.ts'
import { hasEffects } from './words.ts'
import { losesEnvironment, programStarts } from './wrappers.ts'

export const OPENER_NAMES: readonly string[] = [...VIEWERS.keys()]

const OPT_OUT = /\bDAILIES_ALLOW_OPEN=\\?["']?1/
const MAX_SHELL_DEPTH = 3

interface Context extends Knowledge {
  shellDepth: number
}

interface Rewrite {
  text: string
  /** The `dailies show …` that can stand for all of it, when it is nothing but one open. */
  bare: string | undefined
  replaced: string[]
}

interface Edit extends Rewrite {
  pos: number
  end: number
}

/**
 * Rewrites the commands that open media files into `dailies show`. `replaced` holds each of them as plain
 * words, with and without its wrappers, to match the user's rules against.
 */
export function routeOpens(
  line: string,
  isMedia: (path: string) => boolean,
): { line: string; replaced: string[] } | undefined {
  if (line.length > LIMITS.shellLineLength || OPT_OUT.test(line)) return undefined
  const rewrite = rewriteScript(line, { isMedia, variables: createVariables(), shellDepth: 0 })
  return rewrite && { line: rewrite.bare ?? rewrite.text, replaced: [...new Set(rewrite.replaced)] }
}

function rewriteScript(source: string, context: Context): Rewrite | undefined {
  const script = parse(source)
  if (script.errors?.length) return undefined
  const edits: Edit[] = []
  walkCommands(script, context.variables, (command) => {
    const edit = editCommand(command, source, context)
    if (edit) edits.push(edit)
  })
  if (edits.length === 0) return undefined
  const pieces = edits.map((edit, index) => source.slice(edits[index - 1]?.end ?? 0, edit.pos) + edit.text)
  return {
    text: pieces.join('') + source.slice(edits.at(-1)?.end),
    bare: soleCommand(script.commands) && edits[0]?.bare,
    replaced: edits.flatMap(({ replaced }) => replaced),
  }
}

function editCommand(command: Command, source: string, context: Context): Edit | undefined {
  if (!command.name) return undefined
  const words = [command.name, ...command.args.filter((argument) => argument.type === 'Word')]
  const values = words.map(({ value }) => value)
  const starts = programStarts(values)
  const start = starts?.at(-1)
  if (!starts || start === undefined) return undefined
  const assignments = command.prefix.filter((item) => item.type === 'Assignment')
  if ([...assignments, ...words.slice(0, start)].some(hasEffects)) return undefined
  const program = words.slice(start)
  const files = openedFiles(program, context)
  let edit = files
    ? replaceCommand(command, program, `dailies show ${files.join(' ')}`, source)
    : editInlineScript(program, context)
  if (edit && !files && losesEnvironment(values.slice(0, start))) {
    const { bare, replaced } = edit
    edit = bare ? replaceCommand(command, program, bare, source, replaced) : undefined
  }
  if (!edit) return undefined
  const spellings = [
    [...assignments.map(({ text }) => text), ...values],
    ...starts.map((at) => values.slice(at)),
    [programName(values[start] ?? ''), ...values.slice(start + 1)],
  ]
  return { ...edit, replaced: [...spellings.map((spelling) => spelling.join(' ')), ...edit.replaced] }
}

/** The wrappers go too: they were meant for a window, and `sudo` or `timeout` would harm a post. */
function replaceCommand(
  command: Command,
  program: Word[],
  bare: string,
  source: string,
  replaced: string[] = [],
): Edit | undefined {
  const end = program.at(-1)?.end ?? command.end
  const redirects = command.redirects.filter(({ pos }) => pos < end)
  if (redirects.some(({ type }) => type === 'HereDoc')) return undefined
  // Without its `exec`, the rest of the line would start to run.
  const exec = command.name?.value === 'exec' ? 'exec ' : ''
  const text = [exec + bare, ...redirects.map((redirect) => source.slice(redirect.pos, redirect.end))].join(
    ' ',
  )
  return { pos: command.pos, end, text, bare, replaced }
}

function editInlineScript(program: Word[], context: Context): Edit | undefined {
  const inline = context.shellDepth < MAX_SHELL_DEPTH ? inlineScriptOf(program, context.variables) : undefined
  if (!inline) return undefined
  const { variables, word } = inline
  const inner = rewriteScript(inline.source, { ...context, variables, shellDepth: context.shellDepth + 1 })
  const text = inner && inline.requote(inner.text)
  if (!inner || !text) return undefined
  const standsAlone = inline.isLiteral && word === program.at(-1) && literalWords(inner.bare ?? '')
  const bare = standsAlone ? inner.bare : undefined
  return { pos: word.pos, end: word.end, text, bare, replaced: inner.replaced }
}
