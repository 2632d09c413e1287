// What full screen says.
import { language } from '../text/language.ts'

const english = {
  close: 'Close',
  previous: 'Previous file',
  next: 'Next file',
  notes: 'Notes',
  postNotes: 'Notes on the post',
  fileNotes: 'Notes on this file',
  noNotes: 'None yet.',
  missing: 'The file in this link was not found.',
}

const japanese: typeof english = {
  close: '閉じる',
  previous: '前のファイル',
  next: '次のファイル',
  notes: 'コメント',
  postNotes: '投稿へのコメント',
  fileNotes: 'このファイルへのコメント',
  noNotes: 'まだありません。',
  missing: 'リンク先のファイルは見つかりませんでした。',
}

export const words: typeof english = language === 'ja' ? japanese : english
