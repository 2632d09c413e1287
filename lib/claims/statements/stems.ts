/** Every claim holds one of these, in upper or lower case. A sentence with none is not read any further. */
export const CLAIM_STEMS: readonly string[] = [
  'pass',
  'green',
  'clean',
  'succe',
  'compil',
  'lint',
  'builds',
  'typecheck',
  'type-check',
  'type error',
  'script error',
  'no errors',
  'no issues',
  'no offenses',
  'no warnings',
  'test failures',
  '0 errors',
  '0 issues',
  '0 fail',
  ' ok',
  '✅',
  '✓',
  '✔',
  '通',
  '成功',
  'パス',
  'エラー',
]

const ANY_STEM = new RegExp(CLAIM_STEMS.join('|'), 'i')

export function mayHoldClaim(text: string): boolean {
  return ANY_STEM.test(text)
}
