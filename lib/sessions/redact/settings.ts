// Secrets that are known by the name they are given: `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …`.
import { REDACTED } from './marker.ts'
import { isStandIn, isWording, looksRandom, suspicionOf, type Suspicion } from './values.ts'

/** What a text is. In code, a bare value is an expression. In settings it is the value itself. */
export type Syntax = 'code' | 'settings' | 'unknown'

const LONGEST_NAME = 80

/** With the number that a reading tool gives the line, or its sign in a diff. */
const NEXT_LINE = String.raw`\r?\n(?: {0,8}\d{1,7}[→\t]|[+-])?[ \t]{1,60}`
/** A formatter moves a long string to the next line, and YAML has blocks. */
const WRAP = String.raw`\(?${NEXT_LINE}(?=["'])|[>|]-?${NEXT_LINE}`
const COLOUR = String.raw`\x1b\[[\d;]{1,12}m`
/** The end of a suspicious name, and what joins it to its value. The name's start is found by looking back. */
const JOINT = new RegExp(
  String.raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|auth|_pat|dsn|salt|cookie)\d{0,2}(?:_[a-z0-9]{1,12}){0,2}(?=((?:\\{0,3}["'])?\]?(?:(?:: ?| )(?:string|str|&str)(?= ?=))?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}(?:${WRAP}|${COLOUR})?| (?=\S)))`,
  'gi',
)
/** A value is judged by its start, since a line may hold many names that each begin a long value. */
const QUOTED = /(\\{0,3}["'`])((?:(?!\1)(?:\\[^\n]|[^\n\\])){1,200})\1/y
const LONG_QUOTED = /(\\{0,3}["'`])([\w+/=.-]{200})/y
const BARE = /(?:[^\s\p{Cc}"'`\\]|\\(?![nrt"'\\])){1,200}/uy
const REST_OF_A_LONG_VALUE = /[^\s"'`\\]*/y
const JUDGED_LENGTH = 200

interface Setting {
  name: string
  joint: string
  value: string
  quoted: boolean
  /** It begins its line, as a setting does and an argument does not. */
  leads?: boolean
}

function isSecretLiteral(name: string, value: string, suspicion: Suspicion): boolean {
  if (looksRandom(value)) return suspicion !== 'key' || value.length >= 20
  return suspicion === 'password' && value.length >= 6 && !isWording(value, name)
}

/** After `NAME=`, a dot alone does not make code: passwords have dots too. */
const LOOKUP = /^(?:process|import|os|env|config|settings|secrets|self|this|args)[.[]|^[A-Za-z_.]+\(|^=/i

function isExpression(value: string): boolean {
  return /^[&*!]?[A-Za-z_$][\w$]*(?:[([<]|[?!]?\.[A-Za-z_$]|::|->)|^[=>]/.test(value) && !/[@#%^]/.test(value)
}

function isSecret({ name, joint, value, quoted, leads }: Setting, syntax: Syntax): boolean {
  const suspicion = suspicionOf(name)
  if (!suspicion || isStandIn(value)) return false
  const isFlag = name.startsWith('--')
  if (joint === ' ')
    return isFlag && /\d/.test(value) && !value.startsWith('-') && isSecretLiteral(name, value, suspicion)
  const isVariable = joint === '=' && (isFlag || leads || /^[A-Z][A-Z0-9_]*$/.test(name))
  const isPlainly = suspicion === 'password' || (suspicion === 'token' && /_(?:TOKEN|AUTH|PAT)$/.test(name))
  if (quoted) return (isVariable && isPlainly && syntax !== 'code') || isSecretLiteral(name, value, suspicion)
  const isCode = isVariable && syntax !== 'code' ? LOOKUP.test(value) : isExpression(value)
  if (isCode && !(looksRandom(value) && joint === '=' && syntax !== 'code')) return false
  if (looksRandom(value)) return isSecretLiteral(name, value, suspicion)
  if (syntax === 'code' || !isPlainly) return false
  if (isVariable || (syntax === 'settings' && suspicion === 'password')) return true
  // Without quotes, only a digit or a sign tells a password from a variable or a type.
  return (
    value.length >= 6 &&
    /^[A-Za-z0-9].*[\d@#%^]/.test(value) &&
    !/^(?:[a-z]*(?:int|float|bytes)\d+$|.*(?:pass|secret|token|key)[a-z]*\d$)/i.test(value)
  )
}

export function isSecretField(name: string, value: string): boolean {
  return name.length <= LONGEST_NAME && isSecret({ name, joint: ':', value, quoted: true }, 'unknown')
}

function nameEndingAt(text: string, end: number): string {
  let start = end
  while (start > 0 && end - start < LONGEST_NAME && /[\w.-]/.test(text.charAt(start - 1))) start--
  // The letter of an escape, and the sign of a diff's line, are no part of it.
  return text.slice(text[start - 1] === '\\' ? start + 1 : start, end).replace(/^-(?!-)/, '')
}

function valueAt(text: string, at: number): { start: number; value: string; quoted: boolean } | undefined {
  QUOTED.lastIndex = LONG_QUOTED.lastIndex = BARE.lastIndex = at
  const [, quote, inside] = QUOTED.exec(text) ?? LONG_QUOTED.exec(text) ?? []
  if (quote && inside) return { start: at + quote.length, value: inside, quoted: true }
  // What follows in a query, a connection string or a call is not part of it.
  const bare = BARE.exec(text)?.[0].replace(/[&;,][\w-]{1,40}=.*|[,;)}\]]{1,8}$/, '')
  return bare ? { start: at, value: bare, quoted: false } : undefined
}

export function redactSettings(text: string, syntax: Syntax): string {
  let [result, copied] = ['', 0]
  for (const { 0: ending, 1: joint = '', index } of text.matchAll(JOINT)) {
    if (index < copied) continue
    const name = nameEndingAt(text, index + ending.length)
    if (joint === ' ' && !name.startsWith('--')) continue
    const found = valueAt(text, index + ending.length + joint.length)
    const leads = (text[index + ending.length - name.length - 1] ?? '\n') === '\n'
    if (!found || !isSecret({ name, joint, leads, ...found }, syntax)) continue
    result += text.slice(copied, found.start) + REDACTED
    copied = REST_OF_A_LONG_VALUE.lastIndex = found.start + found.value.length
    if (found.value.length >= JUDGED_LENGTH) copied += REST_OF_A_LONG_VALUE.exec(text)?.[0].length ?? 0
  }
  return result + text.slice(copied)
}
