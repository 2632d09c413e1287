// What the page says of an untrusted author. Loaded with the first of their records.
import { language } from '../text/language.ts'

const english = {
  mark: 'Untrusted author: not passed to your agents.',
  answerMark: 'Untrusted author: not passed to your agents, and does not close the question.',
  trust: 'Trust…',
  question: (author: string): string => `Trust ${author}?`,
  effects: [
    'Their notes, answers and posts reach your agents, including those already here.',
    'From now on, their removals apply to your posts too.',
    'Names are not authenticated: anyone who can push to the remote can write under this one.',
  ],
  confirm: 'Trust this author',
  cancel: 'Cancel',
  trusted: (author: string): string => `You now trust ${author}`,
}

const japanese: typeof english = {
  mark: '未信頼の作成者です。エージェントには渡されません。',
  answerMark: '未信頼の作成者です。エージェントには渡されず、質問も未回答のままです。',
  trust: '信頼する…',
  question: (author) => `${author} を信頼しますか？`,
  effects: [
    'この作成者のコメント、回答、投稿が、すでにあるものも含めてエージェントに届きます。',
    '今後、この作成者による削除が、あなたの投稿にも適用されます。',
    '名前は認証されていません。リモートにプッシュできる人なら誰でもこの名前を使えます。',
  ],
  confirm: 'この作成者を信頼',
  cancel: 'キャンセル',
  trusted: (author) => `${author} を信頼しました`,
}

export const words: typeof english = language === 'ja' ? japanese : english
