// A review on one machine, and a second machine that shares its project through a bare remote.
import { join } from 'node:path'
import type { TestContext } from 'node:test'
import { openTab } from '../support/browser.ts'
import { createWorld, type Project } from '../support/world.ts'
import { connected, type Review } from './page.ts'

const ORIGIN = 'https://example.com/studio/game.git'

export interface SharedReview extends Review {
  remote: string
  /** The same project on the other machine. */
  other: Project
  /** Syncs until each machine has what the other wrote. */
  exchange: () => Promise<void>
}

export async function startSharedReview(
  t: TestContext,
  otherAuthor: string,
  browserOptions?: object,
): Promise<SharedReview> {
  const machine = (name: string, author: string): Project =>
    createWorld(t, { DAILIES_MACHINE: name, DAILIES_AUTHOR: author, DAILIES_SYNC_INTERVAL: 'off' }).project(
      'game',
      {
        origin: ORIGIN,
      },
    )
  const [project, other] = [machine('laptop', 'tech-artist'), machine('desktop', otherAuthor)]
  const { world } = project
  const remote = join(world.folder, 'remote.git')
  project.git('init', '-q', '--bare', remote)
  for (const side of [project, other]) await side.ok(['sync', '--remote', remote, '--yes'])
  const page = await openTab(world, (await project.json(['open'])).url, browserOptions)
  await connected(page)

  async function exchange(): Promise<void> {
    for (const side of [other, project, other]) await side.ok(['sync'])
  }
  return { world, project, page, remote, other, exchange }
}
