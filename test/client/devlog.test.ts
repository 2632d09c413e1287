import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createTeam, sh } from '../devlog/team.ts'
import { openTab, withBrowser } from '../support/browser.ts'
import { Claude, withClaude } from '../support/claude.ts'
import { bash, say } from '../support/model.ts'
import { png, until } from '../support/world.ts'

test(
  'Claude Code squashes its branch, is asked once for an entry, and the entry is on the page',
  { ...withClaude, ...withBrowser },
  async (t) => {
    const { world, project, colleaguePushes } = createTeam(t)
    project.write('../v1.png', png(60, 40))
    project.write('../v2.png', png(90, 60, [0, 0, 200]))
    colleaguePushes()
    // No rule allows dailies itself: the hook approves it.
    const claude = await Claude.in(project, {
      permissions: { allow: ['Bash(git:*)', 'Bash(cp:*)'], additionalDirectories: [world.home] },
    })
    const version = (number) => [
      bash(`cp ../v${number}.png cape.png`),
      bash(`git add cape.png && git commit -m "Cape, try ${number}"`),
      bash(`dailies show cape.png --title "Cape ${number}"`),
    ]
    claude.model.will(
      bash('git checkout -b summ-239-cape'),
      ...version(1),
      ...version(2),
      bash('dailies devlog add --title "Too early"'),
      bash(
        'git checkout main && git pull && git merge --squash summ-239-cape && git commit -m "Give the hero a cape" && git branch -D summ-239-cape',
      ),
      say('Merged.'),
      (news) =>
        bash(
          /dailies devlog add .*/
            .exec(news)[0]
            .replace('TITLE', '"A blue cape"')
            .replace('WHAT_CHANGED', '"It reads at a distance"'),
        ),
      say('Recorded.'),
    )
    const { result, permission_denials: denials } = await claude.print('Make a cape')
    assert.deepEqual([result, denials], ['Recorded.', []])
    assert.equal(claude.model.timesTold('summ-239-cape has 2 commits that main lacks'), 1)
    assert.equal(claude.model.timesTold('1 commit from summ-239-cape (SUMM-239) landed on main'), 1)
    assert.equal((await claude.print('Anything else?')).result, 'ok')
    assert.equal(claude.model.timesTold('landed on main'), 0)

    const page = await openTab(world, (await project.json(['open'])).url)
    await page.getByRole('link', { name: 'Devlog' }).click()
    const entry = page.getByRole('article', { name: 'A blue cape' })
    for (const text of [
      'It reads at a distance',
      'SUMM-239',
      'Give the hero a cape',
      sh(project, 'git rev-parse --short=7 main'),
    ])
      await entry.getByText(text).first().waitFor()
    assert.doesNotMatch(await entry.innerText(), /Theirs|Cape, try/)
    const widths = () =>
      entry.locator('img').evaluateAll((pictures) => pictures.map(({ naturalWidth }) => naturalWidth))
    await until(
      async () => (await widths()).includes(60) && (await widths()).includes(90),
      'the before and the after',
    )
  },
)
