import assert from 'node:assert/strict'
import axe from 'axe-core'
import type { Page } from 'playwright-core'

export async function assertAccessible(page: Page, state: string): Promise<void> {
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`)
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    const { violations } = await page.evaluate<axe.AxeResults>(
      'axe.run({ resultTypes: ["violations"], rules: { "label-content-name-mismatch": { enabled: true } } })',
    )
    const grave = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
    assert.deepEqual(grave, [], `${state}, ${colorScheme}`)
  }
}
