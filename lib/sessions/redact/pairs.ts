// Secrets whose name is not joined to them by `=` or `:`: a default, a definition, a statement, a program's option.
import { REDACTED } from './marker.ts'
import { isSecretField } from './settings.ts'
import { isStandIn, isWording, suspicionOf } from './values.ts'

// Each pattern ends in its value, starts at a fixed word or sign, and has a bound on every repetition.
const NAME = String.raw`(?<name>[\w.:-]{3,80})`
const QUOTE = String.raw`\\{0,3}["'\x60]`
const GAP = String.raw`\s{0,40}`
const LITERAL = String.raw`(?<quote>${QUOTE})(?<value>(?:(?!\k<quote>)(?:\\.|[^\n\\])){1,2000})(?=\k<quote>)`
const WORD = String.raw`(?:${LITERAL}|(?<bare>[^\s"'\x60\\]{1,2000})(?<![;&|]))`
/** It may cross a line that ends in a backslash, but not into the next command. */
const ARGUMENTS = String.raw`(?:[ \t](?:[^\n;&|]|(?<=\\)\n){0,300}?)??[ \t]`
/** With the number that a reading tool gives the next line, or its sign in a diff. */
const NEXT_LINE = String.raw`[ \t\r]{0,8}\n[ \t\d→:+-]{0,60}`

const patterns = (flags: string, ...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(source, flags))

const NAMED = [
  ...patterns(
    'gi',
    String.raw`(?:define|env|environ|variable|property|setting|get|set|put|fetch|config|header|default|getstring|getordefault|getorelse)\(${GAP}${QUOTE}${NAME}${QUOTE},${GAP}(?:(?:default|fallback)(?:_?value)? ?[=:] ?)?${LITERAL}`,
    String.raw`\b(?:key|name)=${QUOTE}${NAME}${QUOTE}(?:\s{1,40}[\w:]{1,30}="[^"\n]{0,80}"){0,3}?\s{1,40}value=${LITERAL}`,
    String.raw`\b(?:key|name)(?:${QUOTE})?(?::| {1,8}=) ?(?:${QUOTE})?${NAME}(?:${QUOTE})?(?:,?${NEXT_LINE}|, ?)(?:${QUOTE})?value(?:${QUOTE})?(?::| {1,8}=) {0,8}(?:${LITERAL}|(?<bare>[^\s"'\x60\\,}]{1,2000}(?:[,}][^\s"'\\,}\]]{1,200}){0,9})(?<!;))`,
  ),
  ...patterns(
    'g',
    String.raw`\(${GAP}${QUOTE}(?<name>[A-Z][A-Z\d_]{2,79})${QUOTE},${GAP}${LITERAL}`,
    String.raw`(?<![\w-])(?<name>[\w-]{0,60}(?:[Pp]ass|PASS|[Pp]wd|PWD|[Ss]ecret|SECRET|[Tt]oken|TOKEN|[Kk]ey|KEY)\w{0,20})(?:${QUOTE})?[\])]{0,2}${GAP}(?:\|\|=?|\?\?=?|\?:|\bor\b|\.(?:unwrap_or|orElse)\()${GAP}${LITERAL}`,
    String.raw`\b(?:set|with|store|key)(?<name>\w{0,30}(?:Password|Secret|Token|Key))[( ]${LITERAL}`,
    String.raw`\bconfig(?:ure)? set (?<name>[\w./:@-]{3,80}) ${WORD}`,
    String.raw`# {0,8}define[ \t]{1,40}${NAME}[ \t]{1,80}[L@]?${LITERAL}`,
    String.raw`\b(?:ENV|setenv|setx|set -[gU]?x)[ \t]{1,8}${NAME}[ \t]{1,40}${WORD}`,
    String.raw`\$\{(?<name>\w{3,80})(?::?-|:?=)(?<bare>[^\s"'}]{1,2000})(?=\})`,
  ),
]

/** Here the place alone says that it is a password. */
const PLACED = [
  ...patterns(
    'gi',
    String.raw`\b(?:identified(?: with \w{1,40})? by(?: password)?|(?:with|login|encrypted|superuser|createdb) password|(?:user|role) [\w"]{1,64} password|set password(?: for \S{1,100})? ?=(?: ?password\()?)${GAP}${LITERAL}`,
  ),
  ...patterns(
    'g',
    String.raw`\b(?:mysql(?:dump|admin|import|check|show|sh)?|mariadb(?:-dump|-admin)?)${ARGUMENTS}-p${WORD}`,
    String.raw`\b(?:(?:docker|podman|buildah|nerdctl|skopeo|oras|registry|az|oc) login|mongo(?:sh|dump|restore|export|import))${ARGUMENTS}(?:-p|--password[ =])[ =]?${WORD}`,
    String.raw`\bgh secret set${ARGUMENTS}(?:-b|--body)[ =]${WORD}`,
    String.raw`\b(?:echo|printf)(?: -n)? ${WORD}(?=(?:${QUOTE})? ?\|[^\n|]{0,200}--(?:password-stdin|with-token))`,
    String.raw`(?:^|\n|--)(?:requirepass|masterauth) ${WORD}`,
    String.raw`\w:(?<bare>[^\s:"'\x60]{1,200})(?=@(?:tcp|unix)\()`,
    String.raw`\bsshpass(?: -v)? -p ?${WORD}`,
    String.raw`\bredis-cli${ARGUMENTS}(?:-a|--pass) ${WORD}`,
  ),
]

function isSecretUnder(name: string, value: string): boolean {
  // Another variable's name, as in `pick('DB_PASSWORD', 'DB_USER')`.
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value)) return false
  const isToken = suspicionOf(name) === 'token' && /[A-Z]_(?:TOKEN|AUTH|PAT)$/.test(name)
  if (isToken && value.length >= 8 && !isStandIn(value) && !isWording(value, name)) return true
  return isSecretField(name, value)
}

/** `find /var/lib/mysql -print` and `docker run --name mysql -p3306:3306` give no password. */
function isPassword(value: string): boolean {
  return !isStandIn(value) && !/^(?:rint0?|rune|erm|ath|[\d.]+:[\d:]+|-.*)$/.test(value)
}

function redactValues(text: string, pattern: RegExp): string {
  return text.replace(pattern, (whole: string, ...rest: unknown[]) => {
    const { name, bare, value = bare ?? '' } = rest.at(-1) as Record<string, string | undefined>
    const isSecret = name === undefined ? isPassword(value) : isSecretUnder(name, value)
    return isSecret ? whole.slice(0, -value.length) + REDACTED : whole
  })
}

export function redactPairs(text: string): string {
  return [...NAMED, ...PLACED].reduce(redactValues, text)
}
