// Whether a name says "secret", and whether the value beside it is one.
import { remembering } from '../../config/remembering.ts'

/** A password may be any word. A token is as often a parser's or a design system's, so it has to look random. */
export type Suspicion = 'password' | 'token' | 'key'

const PASSWORD =
  /(?:password|passwd|passphrase|secret|(?:^|_)(?:pass|pwd)|(?:api|secret|access|private|signing|encryption|master|license|account|auth|app|client)_?key|secret_key_base|(?:api|auth|access|refresh|bearer|bot|session)_?token)$/
const TOKEN = /(?:token|credentials?|(?:^|_)(?:auth|pat|dsn|salt|cookie))$/
/** Tells one of several apart, and makes it no less secret. */
const WHICH_ONE =
  /(?:_?\d{1,3}|_(?:prod(?:uction)?|stag(?:e|ing)|stg|live|dev(?:elopment)?|test(?:ing)?|local|qa|uat|ci|sandbox|old|new|primary|secondary|backup|value|b64|base64)){1,2}$/i
/** After a telling name, these say that the value is only about the secret. */
const ABOUT_IT =
  /_(?:u?u?ids?|hash|digest|sha\d*|ur[il]|path|file|dir|name|arn|ref|version|prefix|fingerprint|public)$/

export const suspicionOf = remembering((whole: string): Suspicion | undefined => {
  const name = whole.replace(WHICH_ONE, '')
  const words = name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase()
    .replace(WHICH_ONE, '')
  // Unlike `DB_PASS`, these are a test's verdict, the shell's folder or a `renderPass`.
  if (/^_*(?:pass|pwd)$/.test(words) || /(?<!db|smtp|user|admin)Pass$/.test(name)) return 'token'
  if (PASSWORD.test(words)) return 'password'
  if (TOKEN.test(words)) return 'token'
  // As in `API_KEY_MAPS`.
  if (PASSWORD.test(words.replace(/_[a-z0-9]+$/, '')) && !ABOUT_IT.test(words)) return 'token'
  return /^[A-Z0-9_]+_KEY$/.test(name) && !/PUBLIC|PUBLISHABLE|CACHE/.test(name) ? 'key' : undefined
})

/** A variable, a template, a path, an address, a stand-in, or a word that any setting may have. */
export function isStandIn(value: string): boolean {
  return (
    /^(?:\$[A-Za-z_]\w*$|\$[A-Z_(]|\$\d$|[<{[(]|%[\w(]+[%)]|%[a-z]$|(?:~|\.\.?)\/|\/[A-Z]?[a-z._-]+(?:\/|$)|\w+:\/\/|your[-_ ]|var\()/.test(
      value,
    ) ||
    /\$\{|\{\{|#\{|REDACTED|\.\.\.$|…|^[\W_xX]*$/.test(value) ||
    /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|required|optional|\d{1,3})$/i.test(value)
  )
}

/** Letters and digits mixed as no identifier mixes them, or a long run of both cases that spells nothing. */
export function looksRandom(value: string): boolean {
  if (value.length < 12 || !/^[\w+/=.~:|-]+$/.test(value)) return false
  const switches = (pattern: RegExp): number => value.match(pattern)?.length ?? 0
  return (
    switches(/[A-Za-z]\d|\d[A-Za-z]/g) >= 3 ||
    /^[A-Za-z]{4,}\d{6,}$/.test(value) ||
    (value.length >= 20 && switches(/[a-z][A-Z]/g) > value.length / 5)
  )
}

/** A message, a translation's key, or the name over again, as in `password: "current-password"`. */
export function isWording(value: string, name: string): boolean {
  if (/\s|[^ -~]/.test(value)) return true
  if (!/^[A-Za-z_.:/@-]+$/.test(value)) return false
  const [said = '', named = ''] = [value, name].map((text) => text.toLowerCase().replace(/[^a-z]/g, ''))
  if (/[.:/]/.test(value)) return /pass|pwd|secret|token|key|auth|credential/.test(said)
  return named.includes(said) || (said.includes(named) && said.length - named.length <= 8)
}
