// What the issue panel says. Loaded with it.
import { language } from '../text/language.ts'

const english = {
  panel: (key: string): string => `Issue ${key}`,
  project: 'Project',
  milestone: 'Milestone',
  assignee: 'Assignee',
  labels: 'Labels',
  details: 'Details',
  fetched: 'Fetched',
  updated: 'Updated',
  more: 'Show more',
  less: 'Show less',
  picture: (name: string): string => (name ? `Picture: ${name}` : 'Picture'),
  retry: 'To try again:',
}

const japanese: typeof english = {
  panel: (key) => `課題 ${key}`,
  project: 'プロジェクト',
  milestone: 'マイルストーン',
  assignee: '担当者',
  labels: 'ラベル',
  details: '詳細',
  fetched: '取得',
  updated: '更新',
  more: '続きを表示',
  less: '折りたたむ',
  picture: (name) => (name ? `画像：${name}` : '画像'),
  retry: '再試行するには：',
}

export const words: typeof english = language === 'ja' ? japanese : english
