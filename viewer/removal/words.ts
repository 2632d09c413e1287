// What removal says. Loaded after the first paint.
import { count } from '../text/english.ts'
import { language } from '../text/language.ts'
import { formatCount } from '../text/numbers.ts'

export interface Contents {
  files: number
  /** With answers and replies. */
  notes: number
}

const english = {
  name: 'Removals',
  removing: (title: string): string => `Removing “${title}”`,
  whatGoes({ files, notes }: Contents): string {
    const parts = [files > 0 && count(files, 'file'), notes > 0 && count(notes, 'note')].filter(Boolean)
    return parts.length > 0 ? `It goes for good, with ${parts.join(' and ')}.` : 'It goes for good.'
  },
  everywhere: 'This reaches the remote and other machines too.',
  whenBack: 'It will be removed when Dailies is back.',
  undo: 'Undo',
  refused: 'The post was not removed',
  orphaned: 'A post was removed before you sent this',
  lastChance: 'Copy what you want to keep. It is not saved anywhere.',
  viewedGone: 'That post was removed.',
}

const japanese: typeof english = {
  name: '削除',
  removing: (title) => `「${title}」を削除します`,
  whatGoes({ files, notes }) {
    const parts = [
      files > 0 && `ファイル ${formatCount(files)} 個`,
      notes > 0 && `コメント ${formatCount(notes)} 件`,
    ].filter(Boolean)
    return parts.length > 0 ? `${parts.join('と')}も完全に削除されます。` : '完全に削除されます。'
  },
  everywhere: 'リモートとほかのマシンからも消えます。',
  whenBack: 'Dailies に再接続したときに削除されます。',
  undo: '元に戻す',
  refused: '投稿を削除できませんでした',
  orphaned: '送信する前に投稿が削除されました',
  lastChance: 'この内容はどこにも保存されていません。必要ならコピーしてください。',
  viewedGone: 'この投稿は削除されました。',
}

export const words: typeof english = language === 'ja' ? japanese : english
