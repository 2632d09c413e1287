// Three stores and a remote under random work, with steps that overlap and steps that are killed.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { assertWhole, connected, postsOn, syncAll, tracesOf } from '../support/machines.ts'

const action = fc.record({
  kind: fc.constantFrom('post', 'post', 'answer', 'answer', 'remove', 'sync', 'sync', 'sync', 'pack'),
  machine: fc.nat(2),
  pick: fc.nat(1000),
  killAfterMs: fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 3 },
    { arbitrary: fc.integer({ min: 40, max: 400 }), weight: 1 },
  ),
})
/** The actions of one step run at once. */
const script = fc.array(fc.array(action, { minLength: 1, maxLength: 3 }), { minLength: 24, maxLength: 24 })

const SHARED_BYTES = 'the same bytes in many posts'

class Run {
  machines
  count = 0
  /** By marker: the post's id once it is acknowledged, and its acknowledged answers. */
  posts = new Map()
  removed = new Set()
  perhapsRemoved = new Set()
  /** For each machine, the removed posts that it has been seen without. */
  seenGone = [new Set(), new Set(), new Set()]

  constructor(machines) {
    this.machines = machines
  }

  /** Undefined when it was killed, or found its post gone. */
  async command({ machine, killAfterMs }, args) {
    const { child, done } = this.machines[machine].start(args)
    if (killAfterMs) void sleep(killAfterMs).then(() => child.kill('SIGKILL'))
    const { status, signal, stdout, stderr } = await done
    if (signal || /No post, file or note has the id/.test(stderr)) return undefined
    assert.equal(status, 0, `${args.join(' ')}: ${stderr}`)
    return stdout
  }

  async post(step) {
    const marker = `MARK-${++this.count}-X`
    const project = this.machines[step.machine]
    const files = [
      project.write(`${marker}.txt`, marker),
      project.write(`shared-${this.count}.txt`, SHARED_BYTES),
    ]
    const output = await this.command(step, ['ask', marker, ...files, '--json'])
    if (output) this.posts.set(marker, { id: JSON.parse(output).post.id, answers: [] })
  }

  async visible({ machine, pick }) {
    const posts = await postsOn(this.machines[machine])
    return posts[pick % posts.length]
  }

  async answer(step) {
    const post = await this.visible(step)
    const output =
      post && (await this.command(step, ['answer', post.id, 'A', '--note', `On ${post.title}`, '--json']))
    if (output) this.posts.get(post.title)?.answers.push(JSON.parse(output).answer.id)
  }

  async remove(step, chosen) {
    const post = chosen ?? (await this.visible(step))
    if (!post) return
    this.perhapsRemoved.add(post.title)
    if (await this.command(step, ['remove', post.id, '--yes'])) this.removed.add(post.title)
  }

  sync(step) {
    return this.command(step, ['sync'])
  }

  async pack({ machine }) {
    await this.command({ machine }, ['background', 'upkeep'])
  }

  async checkNothingReturned() {
    for (const [index, project] of this.machines.entries()) {
      const titles = (await postsOn(project)).map(({ title }) => title)
      for (const marker of this.seenGone[index]) assert.ok(!titles.includes(marker), `${marker} came back`)
      const known = project.world.subjects()
      for (const marker of this.removed) {
        if (!titles.includes(marker) && known.includes(`remove: ${this.posts.get(marker)?.id}`))
          this.seenGone[index].add(marker)
      }
    }
  }
}

async function play(t, steps) {
  const { remote, machines } = await connected(t, {}, {}, {})
  const run = new Run(machines)
  const on = (machine) => ({ machine })
  for (const [number, step] of steps.entries()) {
    await Promise.all(step.map((one) => run[one.kind](one)))
    if (number % 4 === 0) await run.checkNothingReturned()
    if (number !== steps.length / 2) continue
    // Two purges on one store and a third elsewhere, while the bytes that they free are posted again.
    for (const machine of [0, 1, 1]) await run.post(on(machine))
    await syncAll(...machines, ...machines)
    const [first, second, third] = await postsOn(machines[0])
    await Promise.all([
      run.remove(on(0), first),
      run.remove(on(0), second),
      run.remove(on(1), third),
      run.post(on(0)),
      run.post(on(1)),
    ])
    await Promise.all([0, 1, 2].map((machine) => run.sync(on(machine))))
  }
  await syncAll(...machines, ...machines, ...machines)
  await run.checkNothingReturned()

  const views = []
  for (const project of machines) {
    assert.doesNotMatch(await project.ok(['sync']), /fetched|pushed/, 'it has come to rest')
    const posts = await postsOn(project)
    const { history } = await project.json(['feedback', '--all'])
    views.push({
      posts: posts.map(({ id, title, answers }) => [id, title, answers.q1?.id]),
      answers: history.map(({ id }) => id),
    })
    for (const [marker, { id, answers }] of run.posts) {
      const isThere = posts.some((post) => post.id === id)
      assert.ok(
        isThere ? !run.removed.has(marker) : run.perhapsRemoved.has(marker),
        `${marker} is ${isThere ? 'back' : 'lost'}`,
      )
      if (isThere)
        for (const answer of answers) assert.ok(views.at(-1).answers.includes(answer), `${answer} is lost`)
    }
    for (const marker of run.removed) assert.deepEqual(tracesOf(project.world, marker), [], marker)
    for (const { id } of posts.slice(0, 3))
      assert.equal(readFileSync((await project.ok(['get', `${id}:2`])).trim(), 'utf8'), SHARED_BYTES)
    assertWhole(project.world)
  }
  assert.deepEqual([views[1], views[2]], [views[0], views[0]])
  assert.ok(run.removed.size >= 3 && views[0].posts.length > 0)
  for (const marker of run.removed) assert.equal(remote.holds(marker), false, marker)
  assert.equal(remote.git('fsck', '--strict', '--no-dangling'), '')
  assert.ok(remote.refs().length <= machines.length, 'no store took itself for a copy')
}

// A longer hunt: SEEDS="3 4 5" npm test -- convergence
for (const seed of (process.env.SEEDS ?? '1 2').split(' ').map(Number)) {
  test(`stores converge, lose nothing and bring nothing back (seed ${seed})`, (t) =>
    play(t, fc.sample(script, { seed, numRuns: 1 })[0]))
}
