// From the user's issueCommand to a program and its arguments. The key is never part of a script's text.
export type IssueCommand = string | readonly string[]

const PLACEHOLDER = '{key}'
const SIGNIFICANT = /\$?\{key\}|\$\(|[\\'"()]/g
/** A copy of `$1`, which a function in the script would hide. A key holds nothing that a shell splits or globs. */
const KEY = '${dailies_key}'

/** Only between single quotes does a parameter need them closed around it. */
function withParameter(script: string): string {
  const open: string[] = []
  let escapedAt = -1
  return script.replace(SIGNIFICANT, (token: string, position: number) => {
    const within = open.at(-1)
    if (token.endsWith(PLACEHOLDER)) return within === "'" ? `'${KEY}'` : KEY
    if (position === escapedAt) return token
    if (token === (within?.endsWith('(') ? ')' : within)) open.pop()
    else if (within === "'") return token
    else if (token === '\\') escapedAt = position + 1
    else if (token === '$(' || (within !== '"' && token !== ')')) open.push(token)
    return token
  })
}

/** `key` is one that `trackerKey` gave, so it cannot be taken for an option either. */
export function commandLine(command: IssueCommand, key: string): string[] {
  if (typeof command !== 'string') {
    const whole = command.some((word) => word.includes(PLACEHOLDER)) ? command : [...command, PLACEHOLDER]
    return whole.map((word) => word.replaceAll(PLACEHOLDER, key))
  }
  const script = command.includes(PLACEHOLDER) ? command : `${command.trimEnd()} ${PLACEHOLDER}`
  return ['/bin/sh', '-c', `dailies_key=$1; ${withParameter(script)}`, 'sh', key]
}
