// What a tool's arguments narrow its run to.
import type { Scope } from './check.ts'
import { folderAfter } from './line/steps.ts'
import type { Syntax } from './tools.ts'

const SUBCOMMAND = /^(?:run|check|lint|ci|format|discover|related|true|false)$/

export function scopeOf(args: readonly string[], syntax: Syntax, start: string | undefined): Scope {
  const scope: Scope = { paths: [], names: [], tags: [] }
  let folder = start
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? ''
    const [flag = ''] = word.split('=', 1)
    const isIn = (list: string | undefined): boolean => ` ${list} `.includes(` ${flag} `)
    const takeValue = (): string => (flag === word ? (args[++at] ?? '') : word.slice(flag.length + 1))
    if (!word.startsWith('-')) addOperand(scope, word, syntax)
    else if (isIn(syntax.names)) scope.names.push(takeValue())
    else if (isIn(syntax.paths)) addOperand(scope, takeValue(), {})
    else if (isIn(syntax.narrowing)) scope.names.push(word)
    else if (isIn('-tags --tags --build-tags')) scope.tags.push(...takeValue().split(/[, ]/, 16))
    else if (isIn('-C')) folder = folderAfter(folder, takeValue())
    else if (isIn(syntax.valued)) takeValue()
  }
  return folder === undefined ? scope : { ...scope, folder }
}

function addOperand(scope: Scope, word: string, { operands }: Syntax): void {
  if (operands === 'goals') {
    // Gradle's `:app:test` is one project's task.
    if (word.lastIndexOf(':') > 0 && word.startsWith(':'))
      scope.paths.push(word.slice(0, word.lastIndexOf(':')))
  } else if (operands === 'names') scope.names.push(word)
  else if (!SUBCOMMAND.test(word) && !/^(?:\.\/?|\.\/\.\.\.|\d*)$/.test(word)) {
    const [path = '', ...name] = word.split(/::|:(?=\d+$)/)
    scope.paths.push(path)
    if (name.length > 0) scope.names.push(name.join('::'))
  }
}
