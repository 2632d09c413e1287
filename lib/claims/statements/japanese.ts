// Plain statements in Japanese, such as テストはすべて通りました.
import type { ClaimKind } from '../../../schemas/claims.ts'
import type { Subject } from './statement.ts'

const NOUNS: [ClaimKind, RegExp][] = [
  ['tests', /テスト|pytest|jest|vitest|rspec|\btests?\b/i],
  ['build', /ビルド|コンパイル|\bbuild\b/i],
  ['lint', /リント|リンター|lint|clippy|rubocop|ruff/i],
  ['types', /型(?:チェック|検査|エラー)|typecheck|tsc|mypy/i],
]
const PASSED =
  /(?:通り|通って(?:い|おり)?|(?:通過|パス|成功)し(?:て(?:い|おり))?)ま(?:した|す)(?![かの])|(?:通る|通った|(?:通過|パス|成功)(?:する|した))ことを確認(?:しました|済み)|(?:通った|通過|パス|成功|グリーン)(?:済み|です)?(?=[\s*]*(?:[。！!（(、]|$))|エラー[はも]?(?:なし|ありません|0件)/g
const UNASSERTED = /れば|たら|なら|場合|はず|予定|ように|修正前|変更前|以前|CI|ください|一部/
const SUITES: [string, RegExp][] = [
  ['unit', /単体|ユニット/],
  ['integration', /結合|統合/],
  ['e2e', /e2e/i],
]

export function japaneseSubjects(sentence: string): Subject[] {
  const text = sentence.replace(/「[^「」]*」/g, '')
  const subjects: Subject[] = []
  let start = 0
  for (const { 0: verb, index } of text.matchAll(PASSED)) {
    const clause =
      (text
        .slice(start, index)
        .split(/[たすん]が|ものの|ので|し、/)
        .at(-1) ?? '') + verb
    start = index + verb.length
    if (UNASSERTED.test(clause)) continue
    const names = SUITES.filter(([, pattern]) => pattern.test(clause)).map(([name]) => name)
    const part = /以外|残り|他の/.test(clause)
      ? 'rest'
      : /追加|新し|新規|関連|この|該当|のテスト/.test(clause)
        ? 'at-hand'
        : undefined
    const isTotal = /すべて|全/.test(clause)
    for (const [topic, noun] of NOUNS)
      if (noun.test(clause))
        subjects.push(topic === 'tests' ? { topic, names, part, isTotal } : { topic, names: [] })
  }
  return subjects
}
