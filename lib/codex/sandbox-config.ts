// The one setting in config.toml that lets a sandboxed command write the store.
import { statementsOf, unquoted, type Statement } from '../config/toml-statements.ts'

const TABLE = 'sandbox_workspace_write'
const KEY = 'writable_roots'
/** Ends each line that was added, so that it can be found again. */
const MARK = '# dailies'

const ROOT = String.raw`"(?:\\.|[^"\\\n])*"`
const HEADING = String.raw`\[${TABLE}\] ${MARK}`
const ADDED_KEY = new RegExp(String.raw`\r?\n(?:${TABLE}\.)?${KEY} = \[${ROOT}\] ${MARK}(?=\r?\n|$)`, 'g')
const ADDED_ROOT = new RegExp(String.raw`(?<=\[) ?${ROOT}, ${MARK}(?:(?<=\[ ${ROOT}, ${MARK})|\r?\n  )`, 'g')
const ADDED_TABLE = new RegExp(String.raw`(?:\r?\n)?${HEADING}(?:\r?\n)?$|(?:(?<=\n)\r?\n)?${HEADING}\r?\n`)

const inTable = ({ path }: Statement): boolean => path[0] === TABLE
const isRoots = (statement: Statement): boolean => inTable(statement) && statement.path[1] === KEY

export function withoutWritableRoot(text: string): string {
  const rest = text.replace(ADDED_KEY, '').replace(ADDED_ROOT, '')
  // The user may have put settings of their own under our heading.
  return statementsOf(rest).filter(inTable).length === 1 ? rest.replace(ADDED_TABLE, '') : rest
}

function insertion(text: string, root: string): [at: number, added: string] | undefined {
  const newline = text.includes('\r\n') ? '\r\n' : '\n'
  const statements = statementsOf(text)
  const [opening, roots] = [statements.find(inTable), statements.find(isRoots)]
  const line = `${KEY} = [${root}] ${MARK}`
  if (roots) {
    if (roots.value[0] !== '[') throw new SyntaxError(`its ${KEY} is not a list`)
    const at = roots.valueStart + 1
    return [at, /^\r?\n/.test(text.slice(at)) ? ` ${root}, ${MARK}` : `${root}, ${MARK}${newline}  `]
  }
  if (!opening) return [text.length, [...(text ? [''] : []), `[${TABLE}] ${MARK}`, line, ''].join(newline)]
  if (opening.isHeader) return opening.path.length === 1 ? [opening.end, newline + line] : undefined
  return opening.path.length > 1 ? [opening.end, `${newline}${TABLE}.${line}`] : undefined
}

/** Undefined when the sandbox is set in a way that only its owner should change: a profile, or an inline table. */
export function withWritableRoot(text: string, folder: string): string | undefined {
  const statements = statementsOf(text)
  const root = JSON.stringify(folder)
  const names = ({ value }: Statement): boolean =>
    value.some((one) => one === root || unquoted(one) === folder)
  if (statements.some(({ path }) => path.join() === 'default_permissions')) return undefined
  if (statements.filter(inTable).some(names)) return text
  const rest = withoutWritableRoot(text)
  const [at, added] = insertion(rest, root) ?? []
  return added && rest.slice(0, at) + added + rest.slice(at)
}
