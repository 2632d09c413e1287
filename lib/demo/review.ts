import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findSides } from '../devlog/entry-files.ts'
import { addEntry } from '../devlog/write-entry.ts'
import { createPost, type Origin } from '../feed/create-post.ts'
import type { PostDraft } from '../feed/draft.ts'
import type { Thread } from '../feed/thread.ts'
import { chime, gem } from './assets.ts'
import { renderStillLife } from './render.ts'

export const DEMO_SESSION = 'demo'

const SUNLIGHT_ENTRY = {
  summary: 'The table has a sun and a sky, so each marble shows its shape and sits on its own shadow.',
  craft: 'The sky is also what the glass reflects, so **one gradient** lights the whole scene.',
  struggle: 'Shadows speckled the marbles until their rays started just off the surface.',
  decided: 'Lighting is set for each level.',
}

/** Makes the files in `folder` and posts them. Gives the last post, which asks a question. */
export async function postDemoReview(folder: string): Promise<Thread> {
  const save = (name: string, content: Buffer): string => {
    writeFileSync(join(folder, name), content)
    return join(folder, name)
  }
  const originOn = (branch: string): Origin => ({
    projectId: 'demo',
    project: 'marble-game',
    root: folder,
    lane: branch,
    branch,
    session: DEMO_SESSION,
  })
  const post = (branch: string, draft: Partial<PostDraft>): Promise<Thread> =>
    createPost({ tags: [], files: [], questions: [], ...draft }, originOn(branch))

  await post('game-7-pickups', {
    title: 'Pickup sounds',
    note: 'The rare pickup climbs one note higher.',
    files: [save('common.wav', chime([659, 880])), save('rare.wav', chime([659, 880, 1319]))],
  })
  await post('game-7-pickups', {
    title: 'Gem, first pass',
    note: '32 triangles. Drag to turn it.',
    files: [save('gem.glb', gem())],
  })

  const noon = renderStillLife({
    sun: [-0.4, 1, -0.5],
    sunColour: [1.1, 1.08, 1],
    sky: [0.2, 0.4, 0.85],
    horizon: [0.75, 0.85, 0.98],
  })
  const dusk = renderStillLife({
    sun: [1, 0.33, -0.35],
    sunColour: [2, 0.95, 0.38],
    sky: [0.07, 0.08, 0.24],
    horizon: [0.85, 0.36, 0.2],
  })
  const overcast = renderStillLife({
    sun: [0, 1, 0],
    sunColour: [0.15, 0.15, 0.15],
    sky: [0.5, 0.5, 0.5],
    horizon: [0.62, 0.62, 0.62],
  })
  const sides = { before: [save('flat.png', overcast)], after: [save('sunlit.png', noon)], others: [] }
  await addEntry(
    { title: 'The marbles stand in sunlight', tags: [], sections: SUNLIGHT_ENTRY },
    await findSides(sides, folder),
    { commits: [{ sha: '4f2a9c1', subject: 'Light the table with a sun and a sky' }] },
    { ...originOn('game-9-sunlight'), issue: 'GAME-9', by: 'agent' },
  )

  const options = [
    { label: 'Noon', files: [save('noon.png', noon)] },
    { label: 'Dusk', files: [save('dusk.png', dusk)] },
  ]
  const why =
    'I would keep **Dusk**: the long shadows give the marbles weight. Noon is easier to read on a small screen.'
  return post('game-12-title-screen', {
    questions: [{ text: 'Which lighting do we keep?', why, files: [], options }],
  })
}
