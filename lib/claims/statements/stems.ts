/** Every claim holds one of these, in upper or lower case. A sentence with none is not read any further. */
export const CLAIM_STEMS: readonly string[] = [
  'pass',
  'green',
  'clean',
  'succe',
  'compil',
  'lint',
  'builds',
  'build work',
  'build now work',
  'build still work',
  'build is',
  'happy',
  'satisfied',
  'typecheck',
  'type-check',
  'type error',
  'script error',
  'test failures',
  ...['no', 'zero', '0'].flatMap((none) =>
    'errors issues offenses warnings fail problems findings violations complaints'
      .split(' ')
      .map((faults) => `${none} ${faults}`),
  ),
  'without errors',
  'without issues',
  'without warnings',
  'found nothing',
  'reports nothing',
  'exits 0',
  'exited 0',
  'exit 0',
  'code 0',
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
