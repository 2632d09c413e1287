// Written text as it can be said: no Markdown, hashes, paths or addresses.
import { counted } from '../../config/plain-text.ts'
import { withoutLocalLinks } from '../../devlog/export/private-words.ts'

/** About ten seconds of speech, and two rows of a caption. */
export const LONGEST_LINE = 150
const LONGEST_PHRASE = 115

export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')

const EXTENSIONS = String.raw`(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|cc?|h|cpp|lua|s?css|html?|md|json|ya?ml|toml|sh|txt|png|jpe?g|gif|webp|svg|mp[34]|webm|mov|wav|ogg|glb|gltf|pdf)`
const HASH = String.raw`(?=[0-9a-f-]*\d)(?=[0-9a-f-]*[a-f])[0-9a-f][0-9a-f-]{6,}\b`
const PATH = String.raw`[\w.~@-]*(?:\/[\w.@-]+)+\.\w+|[\w.~@-]*(?:\/[\w.@-]*[\w@]){2,}\/?`
const PLACE = String.raw`(?:https?:\/\/\S*[^\s.,;]|(?:${PATH})(?::\d+(?:-\d+)?)?|[\w.-]+\.${EXTENSIONS}:\d+(?:-\d+)?|(?:commit )?${HASH}|lines? \d+(?:-\d+)?)`
const PLACE_PHRASE = new RegExp(String.raw`,? (?:in|at|on|from|under|inside|see) ${PLACE}`, 'g')
const UNSPEAKABLE = new RegExp(
  String.raw`(?<![\w-])${PLACE}|[\x60*_#|<>{}[\]=\\$^~@]|\w\(|(?:^| )--?[a-z]| \.\w|[a-z]{2}[./][a-z]{2}|[!-~]{26}|REDACTED`,
  'i',
)
const FILE_NAME = new RegExp(String.raw`(?<![\w/.-])([\w-]+)\.${EXTENSIONS}\b(?![:/])`, 'gi')
const LABEL =
  /^(?:(?:feat|fix|chore|docs|refactor|perf|test|build|ci|style|wip)(?:\([^)]*\))?!?:|\[?[A-Z][A-Z\d]+-\d+\]?:?|#\d+:?) +/
/** What follows only adds to what came before. A "but" or an "unless" would change it. */
const ASIDE =
  / [-–—] |; |: |, (?:so|since|because|which|while|with|and|making|using) | (?:so that|because|since|to (?:check|make|avoid|keep)) /g

/** Its sentences and list items, without markup or blocks of code. */
export function sentencesOf(markdown: string): string[] {
  return withoutLocalLinks(markdown)
    .replace(/```[^]*?(?:```|$)/g, '\n\n')
    .replace(/!?\[([^[\]\n]*)\]\([^)\n]{0,2000}\)/g, '$1')
    .replace(/^ *(?:#+|>|[-*+]|\d+[.)]) +(?:\[[ x]\] )?(.*)/gm, '\n$1\n')
    .replace(/\*\*|`|(?<!\w)[*_](?=\S)|(?<=\S)[*_](?!\w)|\p{Extended_Pictographic}\uFE0F?/gu, '')
    .replace(/(?<=[a-z,])\n(?=[a-z])/g, ' ')
    .split(/\n|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) +(?![a-z])|(?<=[。！？])/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
}

export function isSpeakable(text: string): boolean {
  return text.length <= LONGEST_LINE && !UNSPEAKABLE.test(text)
}

function withoutPlaces(sentence: string): string {
  return sentence.replace(LABEL, '').replace(PLACE_PHRASE, '')
}

function asWords(identifier: string): string {
  return identifier
    .replace(/(?<=[a-z\d])(?=[A-Z])|_/g, ' ')
    .replace(/\b[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
}

/** The sentence, or as much of it as stands alone, without its full stop. Undefined when it cannot be said. */
export function phraseOf(sentence: string, longest: number = LONGEST_PHRASE): string | undefined {
  const whole = withoutPlaces(sentence)
    .replace(/\(\)| \([^()]*\)/g, '')
    .replace(FILE_NAME, (_, name: string) => name.replace(/[-_]+/g, ' '))
    .replace(/\b(?=\w{4,25}\b)(?:[a-z]+(?:_[a-z]+)+|[A-Za-z][a-z]{2,}(?:[A-Z][A-Za-z]+)+)\b/g, (name) =>
      /^(?:GitHub|GitLab|\w+Script|macOS|WebGL|WebSocket)s?$/.test(name) ? name : asWords(name),
    )
    .replace(/(?<= \p{L}{3,})\/(?=\p{L}{3,}(?: |$))| [&+] /gu, ' and ')
    .replace(/ (?:→|->) /g, ' to ')
    .replace(/ (?:\/|vs\.?) /g, ' or ')
    .replace(/[.!。]+$/, '')
  const starts = Array.from(whole.matchAll(ASIDE), ({ index }) => whole.slice(0, index))
    .filter((start) => start.split(' ').length >= 4)
    .toReversed()
  return [whole, ...starts].find(
    (text) => text && text.length <= longest && isSpeakable(text) && !text.endsWith(':'),
  )
}

export function firstPhrase(markdown: string | undefined, longest?: number): string | undefined {
  return sentencesOf(markdown ?? '')
    .slice(0, 3)
    .map((sentence) => phraseOf(sentence, longest))
    .find(Boolean)
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase())
}

/** For the middle of a sentence. "JSON" and "I" keep their capitals. */
export function lowered(text: string): string {
  return text.replace(/^(?:\p{Lu}(?=\p{Ll})|A(?= \p{Ll}))/u, (letter) => letter.toLowerCase())
}

export function asSentence(text: string): string {
  return capitalised(/[.?!。？！]["”]?$/.test(text) ? text : `${text}.`)
}

/** "three commits" */
export function spokenCount(count: number, noun: string): string {
  return counted(count, noun).replace(/^\d+/, (digits) => NUMBER_WORDS[count] ?? digits)
}
