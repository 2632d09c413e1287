// What a shell line has to do with secret files. Quoting is ignored, so that a script inside the line counts too.
import { withoutProse } from './prose.ts'
import { isSecretFile, mayBeCode } from './secret-files.ts'
import { suspicionOf } from './values.ts'

export interface Exposure {
  /** The secret files that it names. */
  files: string[]
  /** The line itself may hold some of their content, as `echo … >> .env` does. */
  inLine: boolean
}

const WRAPPER = /^(?:sudo|command|time|exec|do|then|else|if|!|\w+=.*|(?:ba|z)?sh|-l?c)$/
const PRINTS = /^(?:cat|head|tail|less|more|bat|nl|tac|sort|cut|diff|strings|xxd|od|base64|type|Get-Content)$/
/** These use a file without showing it. */
const SILENT =
  /^(?:ls|find|rm|cp|mv|ln|touch|chmod|chown|stat|test|wc|file|mkdir|ssh|scp|ssh-add|ssh-keygen|dotenv|git (?:add|rm|status|commit|check-ignore|ls-files|checkout|restore)|gh \w+)$/
const SILENT_FLAG =
  /^(?:--(?:env[-_]file|exclude|ignore|key|cert|cacert|kubeconfig|secret-file)[\w-]*|-var-file|-[ef])$/
const LOADS = /^(?:source|\.|export)$/
const SHOWS_VARIABLES =
  /(?:^|[;&|\n] ?)(?:env|printenv|set|export -p)[ \t]*(?:$|[;&|\n])|\bprintenv |\b(?:echo|printf) [^\n$]{0,200}\$\{?[A-Z]/

function programOf(words: readonly string[]): string {
  const start = words.findIndex((word) => !WRAPPER.test(word))
  const name = words[start]?.split('/').at(-1) ?? ''
  return name === 'git' || name === 'gh' ? `${name} ${words[start + 1]}` : name
}

/** Into a pipe or a file, the value is not seen. */
const PRINTING = /(?:^|[;&\n])[ \t]{0,40}(printenv|echo|printf) ([^|>;&\n]{1,300})(?=$|[;&\n]|\|\|)/g
/** `${NAME:+set}` and `${#NAME}` only say that it is there. */
const VARIABLE = /\$\{?(\w+)\b(?!:?\+)/g

function printsSecretVariable(line: string): boolean {
  return [...line.matchAll(PRINTING)].some(([, program, words = '']) => {
    const names =
      program === 'printenv' ? words.split(' ') : [...words.matchAll(VARIABLE)].map(([, name = '']) => name)
    return names.some((name) => /^[A-Z\d]+_\w+$|^[A-Z]{5,}$/.test(name) && suspicionOf(name))
  })
}

/** Undefined when neither the line nor its output can be expected to hold a secret file's content, or a secret variable's value. */
export function exposureOf(line: string): Exposure | undefined {
  const files = new Set<string>()
  let inLine = false
  for (const command of withoutProse(line).split(/[;&|\n]+/)) {
    const words = command.match(/[^\s"'`()[\]{}<>,=:\\]+|>/g) ?? []
    const program = programOf(command.match(/[^\s"'`([]+/g) ?? [])
    for (const [position, word] of words.entries()) {
      const [path, before = ''] = [word.replace(/\.?[*?]+$/, ''), words[position - 1]]
      const isWritten = before === '>'
      if (!isSecretFile(path) || (mayBeCode(path) && !isWritten && !PRINTS.test(program))) continue
      const isUnseen = LOADS.test(program)
        ? !SHOWS_VARIABLES.test(line)
        : SILENT.test(program) || (SILENT_FLAG.test(before) && !/^(?:tail|sed|awk|grep|rg)$/.test(program))
      if (isUnseen && !isWritten) continue
      files.add(path)
      inLine ||= isWritten || !(PRINTS.test(program) || LOADS.test(program))
    }
  }
  return files.size > 0 || printsSecretVariable(line) ? { files: [...files], inLine } : undefined
}
