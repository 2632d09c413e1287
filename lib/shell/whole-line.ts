import type { Command, Redirection, Statement } from 'unbash'

/** The only command of a line, when all else merely detaches, times or silences it. */
export function soleCommand(statements: readonly Statement[]): Command | undefined {
  const [first, second, third] = statements
  if (!first || third || (second && !(first.background && isDisown(second)))) return undefined
  return unwrap(first.command)
}

function unwrap(node: Statement['command']): Command | undefined {
  switch (node.type) {
    case 'Command':
      return node.redirects.every(onlySilences) ? node : undefined
    case 'Redirected':
      return node.redirects.every(onlySilences) ? unwrap(node.command) : undefined
    case 'Subshell':
      return soleCommand(node.body.commands)
    case 'Pipeline': {
      const [only, next] = node.commands
      return only && !next && node.prefixes.every(({ type }) => type === 'Time') ? unwrap(only) : undefined
    }
    default:
      return undefined
  }
}

function isDisown({ command }: Statement): boolean {
  const plain = unwrap(command)
  return (
    plain?.name?.value === 'disown' &&
    plain.prefix.length === 0 &&
    plain.args.every(({ text }) => /^(?:-h|\$!|%[%+\d]?)$/.test(text))
  )
}

function onlySilences(redirect: Redirection): boolean {
  if (redirect.type !== 'Redirect') return false
  const target = redirect.target?.value ?? ''
  return target === '/dev/null' || (redirect.operator.endsWith('&') && /^(?:\d+|-)$/.test(target))
}
