// What a review's card says.
import { language } from '../text/language.ts'

const english = {
  title: 'Review',
  round: (round: number): string => `round ${round}`,
  states: { running: 'Running', finished: 'Finished', interrupted: 'Interrupted', failed: 'Stopped' },
  waiting: 'Waiting for you',
  unknown: 'Not connected',
  tests: {
    passed: 'Tests pass.',
    failed: 'Tests fail.',
    ignored: 'Failing tests were ignored.',
    none: 'No tests ran.',
  },
  stages: {} as Record<string, string | undefined>,
  cost: (spent: string, budget: string, isEstimate: boolean): string =>
    `${isEstimate ? '≈ ' : ''}${spent} of ${budget}`,
  found: (findings: number, fixed: number): string =>
    `${findings || 'No'} ${findings === 1 ? 'finding' : 'findings'}${fixed > 0 ? `, ${fixed} fixed` : ''}.`,
  choose: 'Tick the findings to fix.',
  chooseCourse: 'Tests fail. Choose how to go on.',
  thinking: 'Working…',
  resumable: 'What it had finished is saved. To go on:',
  changes: 'Changes',
  dismiss: 'Dismiss',
}

const japanese: typeof english = {
  title: 'レビュー',
  round: (round) => `${round} 巡目`,
  states: { running: '実行中', finished: '完了', interrupted: '中断', failed: '停止' },
  waiting: '回答待ち',
  unknown: '未接続',
  tests: {
    passed: 'テストは成功しました。',
    failed: 'テストは失敗しました。',
    ignored: 'テストの失敗は無視されました。',
    none: 'テストは実行されていません。',
  },
  stages: {
    change: '変更',
    scan: '下調べ',
    intent: '意図',
    alternatives: '代案',
    review: 'レビュー',
    merge: '統合',
    plan: '計画',
    decide: '選択',
    fix: '修正',
    test: 'テスト',
    deliver: '反映',
    comment: 'コメント',
    fetch: '取得',
    parse: '解析',
    reply: '返信',
  },
  cost: (spent, budget, isEstimate) => `${isEstimate ? '約 ' : ''}${spent} / ${budget}`,
  found: (findings, fixed) => `指摘 ${findings} 件${fixed > 0 ? `、修正 ${fixed} 件` : ''}。`,
  choose: '修正する指摘を選んでください。',
  chooseCourse: 'テストは失敗しました。進め方を選んでください。',
  thinking: '作業中…',
  resumable: '完了した段階は保存されています。再開するには:',
  changes: '変更',
  dismiss: '閉じる',
}

export const words: typeof english = language === 'ja' ? japanese : english
