// Each view of the page: opened from a link, or by a key or a click.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { scopePath } from '../../lib/site/site-post.ts'
import { furnish, ISSUE } from './furnishing.ts'
import { sourceText } from './edit-history.ts'
import { SESSION } from './machine.ts'
import { inStartUps, type Figure } from './measure.ts'
import type { Store } from './sections.ts'
import { pictureOf, Tab } from './tab.ts'

export async function* measureViews(store: Store, browser: Browser): AsyncGenerator<Figure> {
  const { machine } = store
  await furnish(store)
  const show = (file: string): string => machine.post(['show', file, '--issue', ISSUE]).id
  machine.agent(['devlog', 'add', machine.newPicture(), '-t', 'Cape', '--commits', 'none'])
  writeFileSync(join(machine.project, 'a.ts'), sourceText(200, 1))
  const text = show('a.ts')
  const question = machine.post(['ask', 'Ship it?', '-a', machine.newPicture(), '-o', 'Yes', '-o', 'No']).id
  show(machine.newPicture())
  const newest = show(machine.newPicture())
  const [project, issue, session] = scopePath(machine.status().project, {
    issue: ISSUE,
    lane: 'main',
    session: SESSION,
  })
  const tab = await Tab.signedIn(machine, browser)
  const { page } = tab

  const links: Record<string, [fragment: string, selector: string]> = {
    'the sidebar': ['', `.scope-link[href*="${issue}"]`],
    'a project': [`scope=${project}`, pictureOf(newest)],
    'an issue': [`scope=${issue}`, `body:has(.issue-panel) ${pictureOf(newest)}`],
    'a session': [`scope=${session}`, pictureOf(newest)],
    'Needs you': ['scope=waiting', `#${question} .question img`],
    'a search': ['q=a.png', pictureOf(newest)],
    'a source file, coloured': [
      `post=${text}`,
      `#${text} span[style*="color"], #${text} span[style*="--shiki"]`,
    ],
    Changes: ['tab=changes', '.diff-row'],
    Claims: ['tab=claims', '.statement'],
    Devlog: ['tab=devlog', '.entry img'],
  }
  for (const [what, [fragment, selector]] of Object.entries(links))
    yield inStartUps(machine, `Open ${what} → painted`, undefined, () => tab.open(`/#${fragment}`, selector))

  await tab.open(`/#post=${newest}`, pictureOf(newest))
  const post = page.locator(`#${newest}`)
  const dialogs: Record<string, [act: () => Promise<void>, selector: string]> = {
    'Full screen': [() => post.locator('.file-name').click(), '.full-screen-view img'],
    'Compare with the last version': [
      () => post.getByRole('button', { name: 'Compare a.png' }).press('Enter'),
      '.comparison img',
    ],
    'Help with keys': [() => page.keyboard.press('?'), '.help-groups'],
  }
  for (const [what, [act, selector]] of Object.entries(dialogs)) {
    yield inStartUps(machine, `${what} → painted`, undefined, async () => {
      const time = await tab.after(act, selector)
      await page.keyboard.press('Escape')
      await page.locator(selector).first().waitFor({ state: 'detached' })
      return time
    })
  }
  await tab.close()
}
