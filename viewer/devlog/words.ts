import { language } from '../text/language.ts'
import { formatCount } from '../text/numbers.ts'

const english = {
  list: {
    empty: {
      title: 'No entries here',
      body: 'When work has landed, your agent records what changed and why, with a before and after.',
    },
    older: 'Load older entries',
    earlier: 'You are looking at earlier entries.',
    widen: 'Search all entries',
    found: (entries: number, more: boolean, place?: string): string =>
      `${formatCount(entries)}${more ? '+' : ''} ${entries === 1 ? 'entry' : 'entries'} found${place ? ` in ${place}` : ''}`,
  },
  sections: { summary: 'What changed', craft: 'What worked', struggle: 'What was hard', decided: 'Decided' },
  before: 'Before',
  after: 'After',
  beforeAndAfter: 'Before and after',
  files: 'Files',
  compare: 'Open the comparison',
  allPairs: (pairs: number): string => `Show all ${formatCount(pairs)} comparisons`,
  link: 'Copy a link to this entry',
  commits: 'Commits',
  allCommits: (commits: number): string => `Show all ${formatCount(commits)} commits`,
  copyCommit: (sha: string): string => `Copy commit ${sha}`,
  commitCopied: 'Commit copied',
  behind: 'Posts and decisions',
  allPosts: (posts: number): string => `Show all ${formatCount(posts)} posts`,
  earlierPosts: 'Earlier posts',
  resolved: 'Resolved',
  edited: 'Edited',
  noReason: 'No reason was given.',
  showFirst: 'Show as first recorded',
  showLatest: 'Show as it is now',
  asFirst: 'As first recorded',
  retracted: 'This entry was retracted',
  notePlaceholder: 'Note on this entry',
}

const japanese: typeof english = {
  list: {
    empty: {
      title: 'エントリーはありません',
      body: '作業がマージされると、何をなぜ変えたのかを、エージェントが変更前後とともに記録します。',
    },
    older: '古いエントリーを読み込む',
    earlier: '以前のエントリーを表示しています。',
    widen: 'すべてのエントリーを検索',
    found: (entries, more, place) =>
      `${place ? `${place} で` : ''}${formatCount(entries)} 件${more ? '以上' : ''}見つかりました`,
  },
  sections: { summary: '変わったこと', craft: '工夫', struggle: '苦労', decided: '決めたこと' },
  before: '変更前',
  after: '変更後',
  beforeAndAfter: '変更前と変更後',
  files: 'ファイル',
  compare: '比較を開く',
  allPairs: (pairs) => `${formatCount(pairs)} 組の比較をすべて表示`,
  link: 'このエントリーへのリンクをコピー',
  commits: 'コミット',
  allCommits: (commits) => `${formatCount(commits)} 件のコミットをすべて表示`,
  copyCommit: (sha) => `コミット ${sha} をコピー`,
  commitCopied: 'コミットをコピーしました',
  behind: '投稿と決定',
  allPosts: (posts) => `${formatCount(posts)} 件の投稿をすべて表示`,
  earlierPosts: '以前の投稿',
  resolved: '解決済み',
  edited: '編集済み',
  noReason: '理由は記録されていません。',
  showFirst: '最初の記録を表示',
  showLatest: '現在の内容を表示',
  asFirst: '最初の記録',
  retracted: 'このエントリーは取り下げられました',
  notePlaceholder: 'このエントリーへのコメント',
}

export const words: typeof english = language === 'ja' ? japanese : english
