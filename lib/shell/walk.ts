import { forEachChild, type Command, type SyntaxNode } from 'unbash'
import { UNKNOWN, type Variables } from './variables.ts'
import { valuesOf } from './words.ts'

/** Each level of loops costs one more pass over its body. */
const MAX_LOOP_DEPTH = 6

const SETS_NAMED_VARIABLES = new Set(['read', 'readarray', 'mapfile', 'unset', 'getopts', 'printf'])

/**
 * Visits the simple commands that a script runs, in order, with `variables` as they stand at each.
 * Substitutions, here-documents, function bodies and calls to those functions are not visited.
 */
export function walkCommands(
  script: SyntaxNode,
  variables: Variables,
  visit: (command: Command) => void,
): void {
  const functions = new Set<string>()
  let isVisiting = true
  let loopDepth = 0

  function walk(node: SyntaxNode): void {
    switch (node.type) {
      case 'Command':
        if (isVisiting && !functions.has(node.name?.value ?? '')) visit(node)
        return recordAssignments(node, variables)
      case 'Script':
      case 'CompoundList':
        return node.commands.forEach(walk)
      case 'Statement':
        return node.background ? walkMaybe(node.command) : walk(node.command)
      case 'Redirected':
        return walk(node.command)
      case 'BraceGroup':
        return walk(node.body)
      case 'AndOr':
        if (node.operators.includes('||')) return node.commands.forEach(walkMaybe)
        node.commands.slice(0, 1).forEach(walk)
        return variables.maybe(() => node.commands.slice(1).forEach(walk))
      case 'For':
      case 'Select': {
        const values = node.wordlist?.flatMap((word) => valuesOf(word, variables)) ?? [UNKNOWN]
        return walkLoop(() => {
          variables.set(node.name.value, values)
          walk(node.body)
        })
      }
      case 'While':
      case 'ArithmeticFor':
        return walkLoop(() => forEachChild(node, walk))
      case 'Function':
        functions.add(node.name.value)
        return withoutVisiting(() => walk(node.body))
      case 'If':
      case 'Elif':
      case 'Case':
      case 'CaseItem':
      case 'Subshell':
      case 'Pipeline':
        return forEachChild(node, walkMaybe)
      default:
    }
  }

  function walkMaybe(node: SyntaxNode): void {
    variables.maybe(() => walk(node))
  }

  /** A first pass learns what one round may leave behind for the next. */
  function walkLoop(round: () => void): void {
    withoutVisiting(round)
    if (!isVisiting || loopDepth >= MAX_LOOP_DEPTH) return
    loopDepth++
    variables.maybe(round)
    loopDepth--
  }

  function withoutVisiting(pass: () => void): void {
    const wasVisiting = isVisiting
    isVisiting = false
    variables.maybe(pass)
    isVisiting = wasVisiting
  }

  walk(script)
}

function recordAssignments(command: Command, variables: Variables): void {
  const setsNamed = SETS_NAMED_VARIABLES.has(command.name?.value ?? '')
  // An assignment in front of a program lasts for that program only.
  for (const item of command.name ? command.args : command.prefix) {
    if (item.type === 'Word' && setsNamed) variables.set(item.value, [UNKNOWN])
    if (item.type !== 'Assignment') continue
    const { name, value, append, index } = item
    variables.set(name, value.type === 'Word' && !append && !index ? valuesOf(value, variables) : [UNKNOWN])
  }
}
