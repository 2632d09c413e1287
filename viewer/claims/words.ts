import { language } from '../text/language.ts'
import { formatCount } from '../text/numbers.ts'

const english = {
  title: 'Claims',
  filter: 'Filter by verdict',
  verdicts: {
    all: 'All',
    contradicted: 'Contradicted',
    stale: 'Stale',
    unverifiable: 'Unverifiable',
    verified: 'Verified',
  },
  kinds: { tests: 'Tests', build: 'Build', lint: 'Lint', types: 'Types' },
  outcomes: { passed: 'Passed', failed: 'Failed', unknown: 'No result' },
  putRight: 'Put right later',
  midTurn: 'Mid-turn',
  alongTheWay: (count: number): string => `${formatCount(count)} said along the way`,
  earlier: (count: number): string => `Show ${formatCount(count)} earlier`,
  olderSessions: (count: number): string => `Show older sessions (${formatCount(count)})`,
  line: (line: number): string => `line ${line}`,
  inTranscript: 'In the transcript',
  subagent: 'subagent',
  noRun: 'No recorded run covers this.',
  editedAfter: 'Edited afterwards',
  link: 'Copy a link to this claim',
  keys: { step: 'Next or previous claim', edit: 'Open the edit that made it stale' },
  empty: {
    title: 'No claims here',
    body: 'When your agent says that tests, the build, lint or types pass, the statement appears here beside the run that decides it.',
  },
  noneWithVerdict: { title: 'None with this verdict', body: 'The other claims are under All.' },
  failed: { title: 'The claims could not be loaded', body: 'If the watcher has stopped, start it again:' },
  retry: 'Try again',
}

const japanese: typeof english = {
  title: '申告',
  filter: '判定で絞り込む',
  verdicts: {
    all: 'すべて',
    contradicted: '矛盾',
    stale: '古い',
    unverifiable: '確認不能',
    verified: '確認済み',
  },
  kinds: { tests: 'テスト', build: 'ビルド', lint: 'リント', types: '型' },
  outcomes: { passed: '成功', failed: '失敗', unknown: '結果なし' },
  putRight: '後で解消',
  midTurn: 'ターンの途中',
  alongTheWay: (count) => `途中の発言 ${formatCount(count)} 件`,
  earlier: (count) => `以前の ${formatCount(count)} 件を表示`,
  olderSessions: (count) => `古いセッションを表示 (${formatCount(count)})`,
  line: (line) => `${line} 行目`,
  inTranscript: 'トランスクリプト内の位置',
  subagent: 'サブエージェント',
  noRun: 'これに対応する実行は記録されていません。',
  editedAfter: 'その後の編集',
  link: 'この申告へのリンクをコピー',
  keys: { step: '次または前の申告', edit: '古くなった原因の編集を開く' },
  empty: {
    title: '申告はありません',
    body: 'テスト、ビルド、リント、型が通ったとエージェントが述べると、その根拠となる実行と並べて表示されます。',
  },
  noneWithVerdict: { title: 'この判定の申告はありません', body: 'ほかの申告は「すべて」にあります。' },
  failed: {
    title: '申告を読み込めませんでした',
    body: 'ウォッチャーが止まっている場合は、起動し直してください:',
  },
  retry: '再試行',
}

export const words: typeof english = language === 'ja' ? japanese : english
