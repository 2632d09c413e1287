import { monthName } from './calendar.ts'

const WEEKDAYS = { 月: 'mon', 火: 'tue', 水: 'wed', 木: 'thu', 金: 'fri', 土: 'sat', 日: 'sun' }
const UNITS = { 秒: 's', 分: 'm', 時間: 'h', 日: 'd', 週間: 'w', '[かヶカ]月': 'months', 年: 'years' }
const WORDS = {
  '一昨日|おととい': 'day before yesterday',
  '昨日|きのう': 'yesterday',
  '今日|きょう': 'today',
  今週: 'this week',
  今月: 'this month',
  先週: 'last week',
  先月: 'last month',
  正午: 'noon',
}

/** The same time in the words that the parser knows. Its digits are ASCII already. */
export function fromJapanese(text: string): string {
  const rules = [
    ...Object.entries(UNITS).map(([unit, word]) => [`^(\\d+) ?${unit}前$`, `$1 ${word}`]),
    ...Object.entries(WEEKDAYS).map(([day, word]) => [`^${day}曜日?`, `${word} `]),
    ...Object.entries(WORDS).map(([words, word]) => [`^(?:${words})`, `${word} `]),
  ]
  return rules
    .reduce((rest, [pattern = '', words = '']) => rest.replace(new RegExp(pattern), words), text)
    .replace(
      /(?:(\d{4})年 ?)?(\d\d?)月 ?(\d\d?)日(?: ?\(.\))?/,
      (_, year: string | undefined, month: string, date: string) =>
        `${date} ${monthName(Number(month) - 1).toLowerCase()} ${year ?? ''} `,
    )
    .replace(
      /(午前|午後)?(\d\d?)時(?:(\d\d?)分|(半))?/,
      (_, part: string | undefined, hour: string, minute: string | undefined, half: string | undefined) =>
        ` ${hour}:${half ? 30 : (minute ?? '').padStart(2, '0')}${part ? (part === '午後' ? 'pm' : 'am') : ''}`,
    )
    .replace('の', ' ')
}
