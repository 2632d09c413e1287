// Takes out of a shell line the text that is only stored or shown: a commit's message, a document, an ignore list.
// A file that is named there is not opened. Whatever may be run, or is not understood, stays.

const PROSE_FILE = String.raw`["']?[\w./~-]*(?:\.(?:mdx?|rst|adoc|\w*ignore)|README(?:\.txt)?|info/exclude|\.env\.(?:example|sample|template))["']?`
const START = String.raw`^\s*(?:(?:/[\w/]*/)?(?:ba|z)?sh -l?c )?(?:(?:then|else|if|!) )?`
const TAKES_A_MESSAGE = String.raw`(?:git (?:-[Cc] \S+ )*(?:commit|tag|stash|merge|notes)|gh (?:pr|issue|release))(?= )`
const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\[^])*"`
const MESSAGE_FLAG = String.raw` (?:-[a-z]{0,3}m|-[bt]|--(?:message|body|title|notes))[ =]?`
const INTO_PROSE = String.raw`>>? ?${PROSE_FILE}`

const HERE_DOCUMENT = /(?<!<)<<-? ?(["'\\]?)(\w+)["']?/
/** These are tried on the command that opens a here-document, without its `<<END`. */
const STORES_ITS_INPUT = new RegExp(
  String.raw`${START}(?:(?:cat +${INTO_PROSE}|tee +(?:-a )?${PROSE_FILE}(?: +> ?/dev/null)?)\s*$|${TAKES_A_MESSAGE}(?:[^|(]*$|.*${MESSAGE_FLAG}"\$\(cat *$))`,
)
const LONGEST_OPENING = 1000

/** A quote that is never closed runs to the end, so that none inside it starts another search. */
const COMMAND = /(?:'[^']*'?|"(?:[^"\\]|\\[^])*"?|\\[^]|(?<!\S)#.*|[^;&|\n'"\\#]+|#)+/g
const HAS_A_MESSAGE = new RegExp(START + TAKES_A_MESSAGE)
const MESSAGE_OR_QUOTED = new RegExp(`(${MESSAGE_FLAG})?(?:${QUOTED}|["'][^]*)`, 'g')
const ECHO = new RegExp(String.raw`${START}(?:echo|printf) `)
const ENDS_IN_PROSE = new RegExp(String.raw`^${INTO_PROSE}\s*$`)
const SEARCHES_PROSE = new RegExp(
  String.raw`${START}grep (?:-[qxnFEic]+ )*(?:${QUOTED}|[\w.^$\\]+) ${PROSE_FILE}\s*$`,
)
const PIPES = /(?<!\|)\|(?!\|)|[<>]\(|\bexec /

function runsSomething(text: string): boolean {
  return /\$\(|`/.test(text.replace(/\\[^]/g, ''))
}

function withoutDocuments(script: string): string {
  const kept: string[] = []
  let open: { end: string; start: number; isProse: boolean; expands: boolean } | undefined
  for (const line of script.split('\n')) {
    if (!open) {
      const [opener, quote, end] = line.length > LONGEST_OPENING ? [] : (HERE_DOCUMENT.exec(line) ?? [])
      if (opener && end) {
        const commands = line.split(/&&|;/)
        const owner = commands.find((command) => command.includes(opener))?.replace(opener, '') ?? ''
        open = { end, start: kept.length + 1, isProse: STORES_ITS_INPUT.test(owner), expands: !quote }
      }
    } else if (line.trim() === open.end) {
      const body = kept.slice(open.start).join('\n')
      if (open.isProse && !(open.expands && runsSomething(body))) kept.length = open.start
      open = undefined
    }
    kept.push(line)
  }
  return kept.join('\n')
}

function withoutMessages(command: string): string {
  return command.replace(MESSAGE_OR_QUOTED, (text, flag: string | undefined) =>
    flag && (text[flag.length] === "'" || !runsSomething(text)) ? flag : text,
  )
}

export function withoutProse(line: string): string {
  const script = withoutDocuments(line)
  // What is echoed may then become another command's argument, as in `echo .env | xargs cat`.
  const passesOutputOn = PIPES.test(script) || runsSomething(script)
  return script.replace(COMMAND, (command) => {
    if (HAS_A_MESSAGE.test(command)) return withoutMessages(command)
    if (runsSomething(command) || command.includes('<')) return command
    if (SEARCHES_PROSE.test(command)) return passesOutputOn ? command : ''
    if (!ECHO.test(command)) return command
    const redirection = command.indexOf('>')
    const isProse = redirection < 0 ? !passesOutputOn : ENDS_IN_PROSE.test(command.slice(redirection))
    return isProse ? '' : command
  })
}
