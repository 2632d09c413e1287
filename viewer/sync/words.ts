// What the sync state says. Loaded once a remote is set.
import { language } from '../text/language.ts'

const english = {
  synced: 'Synced',
  never: 'Not synced yet',
  syncing: 'Syncing…',
  sending: 'Sending…',
  receiving: 'Receiving…',
  syncNow: (remote: string): string => `Sync now with ${remote}`,
}

const japanese: typeof english = {
  synced: '同期済み',
  never: '未同期',
  syncing: '同期中…',
  sending: '送信中…',
  receiving: '受信中…',
  syncNow: (remote) => `${remote} と今すぐ同期`,
}

export const words: typeof english = language === 'ja' ? japanese : english
