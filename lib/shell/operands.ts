import { fileURLToPath } from 'node:url'
import type { Word } from 'unbash'
import { flagLength, programName } from './flags.ts'
import { quote } from './quote.ts'
import { UNKNOWN, type Variables } from './variables.ts'
import { VIEWERS } from './viewers.ts'
import { hasEffects, isLiteral, valuesOf } from './words.ts'

export interface Knowledge {
  variables: Variables
  isMedia: (path: string) => boolean
}

/** A scheme, a host with a port, or a bare domain name. */
const ADDRESS = /^[^/]*:|^www\.|^localhost\/|^[\w.-]+\.(?:com|org|net|io|dev|app)\//i

/** The files that a viewer command opens, as shell text. Undefined unless it only opens media files. */
export function openedFiles(words: readonly Word[], knowledge: Knowledge): string[] | undefined {
  const name = programName(words[0]?.value ?? '') ?? ''
  const known = VIEWERS.get(name)
  if (!known || (name === 'gio' && words[1]?.value !== 'open')) return undefined
  const files: string[] = []
  // A variable may have dozens of values, so a repeated word is judged once.
  const judged = new Map<string, string>()
  let flagsEnded = false
  for (let at = name === 'gio' ? 2 : 1, word = words[at]; word; word = words[++at]) {
    if (!flagsEnded && word.value === '--') flagsEnded = true
    else if (!flagsEnded && word.value.startsWith('-')) {
      const length = flagLength(word.value, known)
      if (!length || words.slice(at, at + length).some(hasEffects)) return undefined
      at += length - 1
    } else {
      const key = `${flagsEnded} ${word.text}`
      const file = judged.get(key) ?? mediaFile(word, flagsEnded, knowledge)
      if (!file) return undefined
      judged.set(key, file)
      files.push(file)
    }
  }
  return files.length > 0 ? files : undefined
}

function mediaFile(word: Word, flagsEnded: boolean, { variables, isMedia }: Knowledge): string | undefined {
  const values = valuesOf(word, variables)
  const hasMediaName = (value: string): boolean =>
    /\.\w+$/.test(value) && isMedia(value.replaceAll(UNKNOWN, '_'))
  if (!values.every(hasMediaName)) return undefined
  if (word.value.startsWith('file://'))
    return values.some((url) => /[?#]/.test(url)) ? undefined : urlPath(word)
  if (values.some((value) => ADDRESS.test(value))) return undefined
  // After `--` a name may start with a dash, and so may a match of `*.png`.
  if (flagsEnded && values.every((value) => /^[-*?[]/.test(value))) return `./${word.text}`
  return values.some((value) => value.startsWith('-')) ? undefined : word.text
}

function urlPath(word: Word): string | undefined {
  if (!isLiteral(word)) {
    // As in `file://$PWD/a.html`. Escapes cannot be decoded around an expansion.
    const path = word.text.replace(/^(["']?)file:\/\/(?=["']?[/$])/, '$1')
    return path === word.text || path.includes('%') ? undefined : path
  }
  try {
    const path = fileURLToPath(word.value)
    return path.includes('\0') ? undefined : quote(path)
  } catch {
    // Another host, or a broken escape.
    return undefined
  }
}
