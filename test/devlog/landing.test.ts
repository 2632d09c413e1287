import assert from 'node:assert/strict'
import { test } from 'node:test'
import { GitHub, withGh } from '../support/github.ts'
import { commit, createTeam, SESSION, sh } from './team.ts'

const onHost = (other, script) => sh(other, `git pull -q --rebase; git fetch -q; ${script}; git push -q`)

/** Each lands the branch that is checked out, and gives what its commits are called on the main branch. */
const WAYS = {
  merge: ({ project }, branch) =>
    void sh(project, `git checkout -q main; git pull -q; git merge -q --no-edit ${branch}`),
  squash({ project }, branch) {
    sh(project, `git checkout -q main; git pull -q; git merge -q --squash ${branch}; git commit -qm Squashed`)
    return ['Squashed']
  },
  rebase: ({ project }, branch) =>
    void sh(
      project,
      `git fetch -q; git rebase -q origin/main; git checkout -q main; git pull -q; git merge -q --ff-only ${branch}`,
    ),
  'merge on the web': ({ other }, branch) =>
    void onHost(other, `git merge -q --no-ff --no-edit origin/${branch}`),
  'squash on the web'({ other }, branch) {
    onHost(other, `git merge -q --squash origin/${branch}; git commit -qm "Another title (#7)"`)
    return ['Another title (#7)']
  },
  'rebase on the web': ({ other }, branch) => void onHost(other, `git cherry-pick main..origin/${branch}`),
}

for (const isHooked of [true, false]) {
  test(`however work lands, its entry has its commits and no others (${isHooked ? 'in a session' : 'by hand'})`, async (t) => {
    const team = createTeam(t)
    const { project, colleaguePushes, entry, refusal } = team
    const who = isHooked ? SESSION : {}
    const stop = async () => (isHooked ? (await project.hook('Stop', 'agent')).told : '')
    if (isHooked) await project.hook('SessionStart', 'agent')

    for (const [number, [way, land]] of Object.entries(WAYS).entries()) {
      const [branch, subjects] = [`game-${number + 1}-work`, [`${way} 1`, `${way} 2`]]
      sh(project, `git checkout -qb ${branch}; ${commit('ours.txt', subjects[0])}`)
      colleaguePushes()
      sh(project, `${commit('ours.txt', subjects[1])}; git push -q origin ${branch}`)
      if (number === 0)
        assert.match(await refusal([], who), /game-1-work has 2 commits that main lacks.*Merge it/)
      const landed = land(team, branch) ?? subjects
      sh(project, 'git push -q origin main || true')
      colleaguePushes()
      sh(project, `git checkout -q main; git pull -q; git branch -qD ${branch}`)

      if (isHooked) assert.match(await stop(), new RegExp(`${landed.length} commits? from ${branch} `), way)
      assert.equal(await stop(), '', way)
      assert.deepEqual(await entry([], who), [`GAME-${number + 1}`, ...landed], way)
    }

    sh(project, commit('ours.txt', 'Direct 1'))
    colleaguePushes()
    sh(project, `git pull -q --rebase; ${commit('ours.txt', 'Direct 2')}`)
    sh(
      project,
      'git -c user.email=guest@example.com commit -q --allow-empty -m "By a guest at this keyboard"',
    )
    if (isHooked) assert.match(await stop(), /2 commits landed on main/)
    assert.deepEqual(await entry([], who), [undefined, 'Direct 1', 'Direct 2'])

    // New hashes do not make it new work.
    colleaguePushes()
    sh(project, 'git pull -q --rebase')
    assert.equal(await stop(), '')
    assert.match(await refusal([], who), /No work of yours has landed on main that is not in an entry/)
  })
}

test('work that the real `gh pr merge` lands has its commits and no others', withGh, async (t) => {
  const team = createTeam(t)
  const { world, project, colleaguePushes, entry } = team
  const github = await GitHub.adopt(project)
  await project.hook('SessionStart', 'agent')

  for (const way of ['merge', 'squash', 'rebase']) {
    const branch = `${way}-work`
    let landed = [`${way} 1`, `${way} 2`]
    const commits = landed.map((subject) => commit('ours.txt', subject)).join('; ')
    sh(project, `git checkout -qb ${branch}; ${commits}; git push -qu origin ${branch}`)
    colleaguePushes()
    github.merge = (method) => (landed = WAYS[`${method.toLowerCase()} on the web`](team, branch) ?? landed)
    // With the flag, gh itself leaves the branch, pulls and deletes it.
    const flags = [`--${way}`, ...(way === 'merge' ? [] : ['--delete-branch'])]
    const args = ['pr', 'merge', String(github.open(branch).number), ...flags]
    const { status, stderr } = await world.start('gh', args, { cwd: project.path }).done
    assert.equal(status, 0, stderr)
    colleaguePushes()
    sh(project, 'git checkout -q main; git pull -q')

    const { told } = await project.hook('Stop', 'agent')
    assert.match(told, new RegExp(`${landed.length} commits? from ${branch} `), way)
    assert.deepEqual(await entry([], SESSION), [undefined, ...landed], way)
  }
  assert.deepEqual(github.strays, [])
})

test('a squash is found after a conflict or a review, and a colleague’s change to the same lines is not', async (t) => {
  const { project, other, entry, refusal } = createTeam(t)
  const change = (from, to) => `sed -i.bak 's/^${from}$/${to}/' shared.txt; rm shared.txt.bak`
  sh(
    project,
    `git checkout -qb 12-tune; ${change(3, 'ours')}; git commit -qam "Tune it"; git push -q origin 12-tune`,
  )
  onHost(other, `${change(3, 'theirs')}; git commit -qam "Tune it"`)
  sh(project, 'git fetch -q')
  assert.match(await refusal(), /12-tune has 1 commit that main lacks/)
  sh(project, 'git checkout -q main; git pull -q')
  assert.match(await refusal(), /12-tune has 1 commit that main lacks/)
  sh(
    project,
    `git merge -q --squash 12-tune || git checkout -q main shared.txt; ${change('theirs', 'both')}; git commit -qam "Tune it"; git push -q`,
  )
  assert.deepEqual(await entry(), ['12', 'Tune it'])

  sh(
    project,
    `git checkout -qb art; printf '\\0\\1' > a.bin; git add .; git commit -qm Art; ${commit('b.txt', 'Words')}; git push -q origin art`,
  )
  onHost(
    other,
    `git merge -q --squash origin/art; echo Touch >> b.txt; git commit -qam "Polish (#8)" -m "* Art" -m "* Words"`,
  )
  // It is enough that the remote's main branch has it.
  sh(
    project,
    `git fetch -q; ${commit('c.txt', 'More 1')}; ${commit('c.txt', 'More 2')}; git push -q origin art`,
  )
  assert.match(await refusal(), /art has 2 commits that main lacks.*add --branch art/)
  assert.deepEqual(await entry(['--branch', 'art']), [undefined, 'Polish (#8)'])
  onHost(other, 'git checkout -q origin/art c.txt; git commit -qm "The rest"')
  sh(project, 'git fetch -q')
  assert.deepEqual(await entry(), [undefined, 'The rest'])

  sh(other, `git checkout -qb game-9-theirs; ${commit('d.txt', 'Not ours')}; git push -q origin HEAD`)
  sh(project, 'git checkout -q main; git pull -q; git merge -q --no-edit origin/game-9-theirs')
  assert.match(await refusal(), /No work of yours/)
  assert.deepEqual(await entry(['--commits', 'HEAD']), [undefined, 'Not ours'])
})

test('sessions that share a clone each get their own work, though a worktree and its branch are gone', async (t) => {
  const { project, other, entry } = createTeam(t)
  const tree = project.worktree('game-5-cape')
  await Promise.all([
    project.hook('SessionStart', 'a'),
    project.hook('SessionStart', 'b'),
    tree.hook('SessionStart', 'c'),
  ])
  await project.shell('a', commit('a.txt', 'From a'))
  // Only its output tells of this commit, and a command that fails has that in another field.
  project.write('b.txt', 'b')
  const printed = sh(project, 'git add b.txt; git commit -m "From b"')
  await project.record('PostToolUseFailure', 'b', {
    tool_name: 'Bash',
    tool_input: { command: 'git commit -F message.txt && npm test' },
    error: `Exit code 1\n${printed}`,
  })
  await tree.shell('c', `${commit('c.txt', 'From c')}; git push -q origin HEAD`)
  onHost(other, 'git merge -q --squash origin/game-5-cape; git commit -qm Cape')
  await project.shell(
    'a',
    `git worktree remove ${tree.path}; git branch -qD game-5-cape; git pull -q --rebase`,
  )

  const told = async (session) => (await project.hook('Stop', session)).told
  assert.match(await told('a'), /^Dailies: 1 commit landed on main\.\n.*\nIf/)
  assert.deepEqual(await entry([], { session: 'b' }), [undefined, 'From b'])
  assert.equal(await told('b'), '', 'it has its entry already')
  assert.deepEqual(await entry([], { session: 'a' }), [undefined, 'From a'])
  assert.match(await told('c'), /1 commit from game-5-cape \(GAME-5\)/)
  const { post } = await project.json(['devlog add', '-t', 'Cape'], { session: 'c' })
  assert.deepEqual([post.lane, post.devlog.commits.map(({ subject }) => subject)], ['game-5-cape', ['Cape']])
})

test('work that lands after its session has ended is suggested to the next, and skipped work stays out of later entries', async (t) => {
  const { project, other, entry } = createTeam(t)
  sh(project, commit('mine.txt', 'Before any session'))
  await project.hook('SessionStart', 'old')
  await project.shell(
    'old',
    `git checkout -qb typo origin/main; ${commit('a.txt', 'Typo')}; git push -q origin HEAD`,
  )
  await project.hook('SessionEnd', 'old')
  onHost(other, 'git merge -q --no-ff --no-edit origin/typo')
  sh(project, 'git checkout -q main; git pull -q --rebase')

  await project.hook('SessionStart', 'agent')
  await project.record('SessionStart', 'agent')
  assert.match(
    (await project.hook('Stop', 'agent')).told,
    /^Dailies: 1 commit from typo landed on main\.\n.*--branch typo.*\nIf/,
  )
  await project.shell(
    'agent',
    `git checkout -qb x; ${commit('b.txt', 'Real')}; git branch -m game-3; git checkout -q main; git merge -q game-3; git branch -qd game-3`,
  )
  assert.equal((await project.hook('Stop', 'agent', {}, { env: { DAILIES_DEVLOG: '0' } })).told, '')
  assert.deepEqual(await entry([], SESSION), ['GAME-3', 'Real'])

  project.world.stub('node', 'echo "Node was started" >&2; exit 1')
  assert.equal((await project.hook('Stop', 'agent')).stderr, '')
  sh(project, `${commit('b.txt', 'Moved')}; rm ../../bin/node`)
  assert.match((await project.hook('Stop', 'agent')).told, /1 commit landed on main/)
})

test('each branch name gives its issue, or none', async (t) => {
  const { project, entry } = createTeam(t)
  const keys = {
    'summ-239-cape': 'SUMM-239',
    'dev/GAME-12': 'GAME-12',
    '123-fix-login': '123',
    'upgrade-node-22': undefined,
    'utf-8-fix': undefined,
    'dependabot/npm/lodash-4.17.21': undefined,
  }
  for (const [branch, key] of Object.entries(keys)) {
    sh(
      project,
      `git checkout -qb ${branch}; ${commit('a.txt', branch)}; git checkout -q main; git merge -q ${branch}`,
    )
    assert.deepEqual(await entry(), [key, branch])
  }
})
