// The whole loop, as a user meets it: the real client, the plugin installed from a git URL, and a real browser.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { openTab, withBrowser } from '../support/browser.ts'
import { Claude, withTerminal } from '../support/claude.ts'
import { bash, say } from '../support/model.ts'
import { lendPackageCache, publishSources } from '../support/sources.ts'
import { createWorld, png, until } from '../support/world.ts'

test(
  'the review loop, with the plugin installed from a git URL',
  { ...withBrowser, ...withTerminal },
  async (t) => {
    const world = createWorld(t, { DISPLAY: ':99' })
    const opened = join(world.folder, 'opened')
    world.stub('xdg-open', `echo "$1" >> ${opened}`)
    const project = world.project()
    project.write('a.png', png(320, 200))
    project.write('b.png', png(320, 200, [40, 40, 200]))
    const claude = await Claude.in(project)
    const { model } = claude
    const sources = publishSources(world)
    const step = async (name, body) => {
      let failure
      await t.test(name, () => body().catch((error) => Promise.reject((failure = error))))
      if (failure) throw failure
    }
    const read = (file) => readFileSync(join(sources.path, file), 'utf8')
    let terminal, page

    await step('it installs', async () => {
      lendPackageCache(world)
      const listing = JSON.parse(read('.claude-plugin/marketplace.json'))
      listing.plugins[0].source = { source: 'url', url: `file://${sources.path}` }
      project.write(join(world.folder, 'market/.claude-plugin/marketplace.json'), JSON.stringify(listing))
      for (const args of [
        ['marketplace', 'add', join(world.folder, 'market')],
        ['install', 'dailies@dailies'],
      ]) {
        const { status, stdout, stderr } = await claude.run('plugin', ...args)
        assert.equal(status, 0, stdout + stderr)
      }
    })

    await step('the first session starts at once, says what is recorded, and gets the guide', async () => {
      terminal = await claude.interactive([])
      await terminal.shows(/Nothing\s+leaves\s+this\s+machine/)
      model.will(bash('xdg-open a.png'), say('SHOWN'))
      await terminal.type('Render it')
      assert.match(await model.hears(/Render it/), /dailies show FILE/)
    })

    await step('doctor finds the plugin installed and built', async () => {
      const { checks } = await until(
        async () => {
          const report = await project.json(['doctor'], { env: { CLAUDE_CONFIG_DIR: claude.config } })
          return !JSON.stringify(report).includes('not built yet') && report
        },
        'the build',
        180_000,
      )
      assert.deepEqual(
        checks.filter(({ check }) => check === 'hooks').map(({ state }) => state),
        ['ok'],
      )
    })

    await step('xdg-open puts the picture in the tab, without a prompt', async () => {
      assert.match(await model.hears(/Shown 1 file/), /Dailies ran this instead.*dailies show a\.png/)
      await terminal.shows(/SHOWN/)
      page = await openTab(
        world,
        await until(() => existsSync(opened) && readFileSync(opened, 'utf8').trim()),
      )
      await until(() => page.locator('img[src$="/a.png"]').evaluate((image) => image.naturalWidth === 320))
    })

    await step('the agent asks, and gets the pick and the note from wait', async () => {
      model.will(
        bash('dailies ask "Which do we keep?" a.png b.png'),
        (news) => bash(/dailies wait p_\w+/.exec(news)[0]),
        say('KEEPING-B'),
      )
      await terminal.type('Ask me')
      await until(() => model.turns.length === 1)
      const card = page.getByRole('article').filter({ hasText: 'Which do we keep?' })
      await card.getByRole('button', { name: /^Option B/ }).click()
      await card.getByRole('textbox').first().fill('but warmer')
      await card.getByRole('button', { name: 'Send' }).first().click()
      await model.hears(/Answer: B \(b\.png\)\. Note: but warmer/)
      await card.getByText('Delivered').waitFor()
      await terminal.shows(/KEEPING-B/)
    })

    await step('idle, with no command waiting, it is woken by a comment and replies', async () => {
      model.will((news) => bash(`dailies reply ${/p_\w{14}/.exec(news)[0]} "Dimming it"`), say('REPLIED'))
      const card = page.getByRole('article').last()
      await card.getByRole('textbox').last().fill('The corner is too bright')
      await page.keyboard.press('Enter')
      const news = await model.hears(/Note on a\.png v1 \(the newest is v2\): The corner is too bright/)
      assert.match(news, /Feedback from the Dailies review page \(`dailies feedback p_\w+` reads it back\)/)
      await card.getByText('Dimming it').waitFor()
      await card.getByText('Delivered').waitFor()
      await terminal.shows(/REPLIED/)
      assert.equal(model.timesTold('The corner is too bright'), 1)
      assert.equal(model.timesTold('but warmer'), 1)
    })

    await step('all of it is commits on a hidden ref, and the browser was opened once', async () => {
      const kinds = world
        .storeGit('log', '--glob=refs/dailies', '--format=%s')
        .trim()
        .split('\n')
        .map((subject) => subject.split(':')[0])
        .toSorted()
      assert.deepEqual(kinds, ['answer', 'ask', 'comment', 'delivered', 'delivered', 'reply', 'show'])
      assert.match(
        world.storeGit('for-each-ref', '--format=%(refname)'),
        /^refs\/dailies\/(game-\w+\/\w+\n)refs\/sessions\/\1$/,
      )
      assert.equal(project.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main\n')
      assert.equal(readFileSync(opened, 'utf8').trim().split('\n').length, 1)
    })

    await step("one step puts dailies in the person's terminal, and it survives an update", async () => {
      await terminal.type('!dailies link')
      const linked = join(world.home, '.local/bin/dailies')
      await until(() => existsSync(linked))
      await terminal.quit()
      const own = (...args) => world.start(linked, args, { cwd: project.path }).done
      assert.match((await own('list')).stdout, /Which do we keep/)

      for (const file of ['package.json', '.claude-plugin/plugin.json'])
        sources.write(file, JSON.stringify({ ...JSON.parse(read(file)), version: '99.0.0' }))
      // The page is left out of this build, since the first has built it.
      sources.write('package.json', read('package.json').replace('scripts/build.ts', '$& program'))
      sources.git('commit', '-q', '-am', 'Release')
      assert.equal((await claude.run('plugin', 'update', 'dailies@dailies')).status, 0)
      const updated = await own('--version')
      assert.equal(updated.stdout, '99.0.0\n')
      assert.match(updated.stderr, /Waiting for the one-time build/)

      const modules = join(claude.config, 'plugins/cache/dailies/dailies/99.0.0/node_modules')
      await until(() => !existsSync(join(modules, 'vite')), 'the build tools to be dropped', 120_000)
      assert.ok(existsSync(join(modules, 'sharp')))

      const { pid } = await world.status()
      await own('show', 'a.png')
      assert.notEqual((await world.status()).pid, pid, 'the older watcher is replaced')
    })

    await step('an uninstall leaves the store', async () => {
      assert.equal((await claude.run('plugin', 'uninstall', 'dailies@dailies')).status, 0)
      assert.equal((await project.json(['list'])).length, 3)
    })
  },
)
