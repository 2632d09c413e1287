// Parts of secret files inside a longer text: a diff, a patch, a search's matches. The number of lines stays.
import { remembering } from '../../config/remembering.ts'
import { WITHHELD } from './marker.ts'
import { isSecretFile, mayBeCode } from './secret-files.ts'

interface Section {
  /** What every heading holds, so that the lines of a text without it need no look. */
  sign: RegExp
  /** Its first group is the path. */
  heading: RegExp
  /** The start of a line that belongs to the section. What it matches stays. */
  body: RegExp
}

const DIFF_BODY =
  /^(?:(?:index|new file|deleted file|old mode|new mode|similarity|rename|\\|--- (?:a\/|\/dev)|\*\*\* Move to:) ?.*|@@(?:[ \d,+@-]*@@)?|[ +-]|$)/
const SECTIONS: Section[] = [
  { sign: /diff --/, heading: /^diff --(?:git \S+|cc) "?([^\n"]{1,500})/, body: DIFF_BODY },
  { sign: /\+\+\+ /, heading: /^\+\+\+ "?([^\t\n"]{1,500})/, body: DIFF_BODY },
  { sign: / File: /, heading: /\*\*\* (?:Add|Update|Delete) File: (.{1,500})/, body: DIFF_BODY },
  { sign: / (?:<==|===|---)/, heading: /^(?:==>|===|---) (\S{1,500}) (?:<==|===|---)$/, body: /^/ },
  { sign: /<ide_selection>/, heading: /<ide_selection>.{0,80}? from (.{1,500}):$/, body: /^/ },
]
/** As ripgrep prints the matches of one file, under its name. */
const UNDER_A_NAME = /^\d{1,9}[:-]|^--$/
const NUMBERED_MATCH = /^([^\s:]{1,300}?)[:-]\d{1,9}[:-]/
const PLAIN_MATCH = /^([^\s:]{1,300}):(?=\S)/
/** Of a line around a match, when lines are not numbered. */
const ENV_CONTEXT = /^((?:[^\s:]{0,300}\/)?\.env(?:\.\w+)?)-(?=.*[= ])/

/** A search names each file many times over. */
const isSecretMatch = remembering(isSecretFile)

function withheldAfter(lead: string, line: string): string {
  return lead.length === line.length ? line : lead + WITHHELD
}

function redactMatch(line: string): string {
  for (const pattern of [NUMBERED_MATCH, PLAIN_MATCH, ENV_CONTEXT]) {
    const [lead, path] = pattern.exec(line) ?? []
    if (lead && path && isSecretMatch(path) && (pattern === NUMBERED_MATCH || !mayBeCode(path)))
      return withheldAfter(lead, line)
  }
  return line
}

export function redactExcerpts(text: string): string {
  const sections = SECTIONS.filter(({ sign }) => sign.test(text))
  let body: RegExp | undefined
  const redactLine = (line: string, position: number, lines: readonly string[]): string => {
    for (const section of sections) {
      const path = section.heading.exec(line)?.[1]
      if (!path) continue
      body = isSecretFile(path.trim()) ? section.body : undefined
      return line
    }
    const lead = body?.exec(line)?.[0]
    if (lead !== undefined) return withheldAfter(lead, line)
    const isName =
      UNDER_A_NAME.test(lines[position + 1] ?? '') && /^[^\s:]+$/.test(line) && isSecretFile(line)
    body = isName ? UNDER_A_NAME : undefined
    return redactMatch(line)
  }
  return text.split('\n').map(redactLine).join('\n')
}
