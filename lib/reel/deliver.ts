// A reel that passed the gate goes to the feed, and its files to where they were asked for.
import { copyFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import type { Film } from '../../schemas/reel.ts'
import { DAY_MS } from '../config/durations.ts'
import { oneLine } from '../config/plain-text.ts'
import { currentSession } from '../config/settings.ts'
import { cachedCopy, copyTo } from '../feed/copies.ts'
import { createPost } from '../feed/create-post.ts'
import { openFeed } from '../feed/queries.ts'
import { TITLE_START } from '../feed/reel-keys.ts'
import type { Thread } from '../feed/thread.ts'
import type { Place } from '../project/place.ts'
import type { Journal } from '../stages/journal.ts'
import { filesOf, type Story } from './material.ts'
import type { Script } from './script/script.ts'
import { CHOICES, reelsSince } from './told.ts'

/** The clock may have been set back since the run began. */
const CLOCK_SLACK_MS = DAY_MS
/** A post's record has limited room. Past this, the oldest commits may be told again. */
const MOST_KEYS = 100_000

export interface Telling {
  script: Script
  film: Film
  stories: readonly Story[]
  told: string[]
}

export interface ReelFiles {
  video: string
  subtitles: string
  poster: string
}

export async function postedBy({ id, projectId, started }: Journal): Promise<Thread | undefined> {
  return reelsSince(await openFeed(projectId), started - CLOCK_SLACK_MS).find(
    ({ post }) => post.reel?.run === id,
  )
}

/** `folder` is scratch space. A kill may fall between the commit and the note of it, so the feed is asked first. */
export async function postOnce(
  journal: Journal,
  place: Place,
  folder: string,
  telling: Telling,
): Promise<string> {
  const earlier = await postedBy(journal)
  if (earlier) return earlier.post.id
  const { script, film, stories, told } = telling
  const [video = '', ...others] = [film.video, film.subtitles, film.poster].map((path) => {
    const named = join(folder, `reel${extname(path)}`)
    copyFileSync(path, named)
    return named
  })
  const [title] = script.scenes.flatMap(({ scene }) =>
    scene.kind === 'title' ? [`${scene.project}, ${scene.period}`] : [],
  )
  const options = CHOICES.map((label) => ({ label, files: [] }))
  const why = 'What a rejected reel told can be told again by the next one.'
  const { post } = await createPost(
    {
      title: TITLE_START + oneLine(title ?? place.project, 200),
      tags: ['reel'],
      files: others,
      questions: [{ text: 'Is this reel ready to share?', why, files: [video], options }],
      reel: { run: journal.id, told: told.slice(-MOST_KEYS) },
    },
    { ...place, session: currentSession() },
    { revises: [], from: stories.flatMap(filesOf).map((file) => ({ post: file.post, item: file.item.id })) },
  )
  return post.id
}

/** Copies of the posted files: in the cache, or at `out` and beside it. */
export async function filesFrom({ post, tree }: Thread, out: string | undefined): Promise<ReelFiles> {
  const files: ReelFiles = { video: '', subtitles: '', poster: '' }
  for (const item of post.items) {
    const path = out?.replace(/\.mp4$/i, (own) => (item.kind === 'video' ? own : extname(item.name)))
    if (path) await copyTo(path, tree, item)
    const role = item.kind === 'video' ? 'video' : item.kind === 'image' ? 'poster' : 'subtitles'
    files[role] = path ?? (await cachedCopy(tree, item))
  }
  return files
}
