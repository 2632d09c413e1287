// Which language a line needs a voice for, and how long it takes to read.
export const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u

const SCRIPTS: [language: string, letters: RegExp][] = [
  ['ja', KANA],
  ['ko', /\p{sc=Hangul}/u],
  ['zh', /\p{sc=Han}/u],
  ['uk', /[іїєґ]/iu],
  ['ru', /\p{sc=Cyrillic}/u],
  ['el', /\p{sc=Greek}{2}/u],
  ['ar', /\p{sc=Arabic}/u],
  ['he', /\p{sc=Hebrew}/u],
  ['hi', /\p{sc=Devanagari}/u],
  ['th', /\p{sc=Thai}/u],
  ['und', /[^\P{L}\p{sc=Latin}\p{sc=Greek}\p{sc=Common}]/u],
]

const COMMON_WORDS: Record<string, string> = {
  en: 'the a an and of to is are was in for with that it on now',
  de: 'der die das und ist nicht mit für ein eine wird jetzt den im auf',
  fr: 'le la les et est une des du pour dans avec sur pas au sont',
  es: 'el la los las y es una del para con por que se ahora en',
  pt: 'o os e é uma do da para com não que em agora são',
  it: 'il la gli e è una della di per con non che ora sono',
}

/** Chinese characters alone are Japanese if the text around them is. `und` is a script that no voice is chosen for. */
export function languageOf(line: string, around: string): string {
  const written = SCRIPTS.find(([, letters]) => letters.test(line))?.[0]
  if (written) return written === 'zh' && KANA.test(around) ? 'ja' : written
  const words = new Set(line.toLowerCase().split(/\P{L}+/u))
  let best = { language: 'en', hits: 1 }
  for (const [language, common] of Object.entries(COMMON_WORDS)) {
    const hits = common.split(' ').filter((word) => words.has(word)).length
    if (hits > best.hits) best = { language, hits }
  }
  return best.language
}

/** At the pace of subtitles: 16 letters a second, or 7 characters of Chinese, Japanese or Korean. */
export function readingSeconds(line: string): number {
  const dense = line.match(CJK)?.length ?? 0
  return Math.max(1.4, 0.4 + dense / 7 + (Array.from(line).length - dense) / 16)
}
