// What is on screen for each story.
import { join } from 'node:path'
import type { NarrationLine, Scene, SceneMedia } from '../../../schemas/reel.ts'
import { plainText } from '../../config/plain-text.ts'
import { cachedCopy } from '../../feed/copies.ts'
import { filesOfItem, pathOf } from '../../feed/item-files.ts'
import { PLAIN_HEADINGS } from '../ground/ground.ts'
import { checksSaidToPass } from '../ground/support.ts'
import { isStill, type NoteStory, type PostedFile, type ShownStory, type Story } from '../material.ts'

import { capitalised, sentencesOf } from './speech.ts'
import { headingOf } from './task-words.ts'

const LISTED_CHANGES = 5
const LONGEST_SUMMARY = 240

async function sceneMedia({ tree, item }: PostedFile): Promise<SceneMedia> {
  const { name, mime, kind, fps } = item
  const path = await cachedCopy(tree, item)
  const folder = path.slice(0, -pathOf(item).length)
  const frames = kind === 'frames' ? filesOfItem(item).map((file) => join(folder, file.path)) : undefined
  return { path, name, mime, frames, fps }
}

function firstSentence(text: string): string {
  return sentencesOf(text)[0]?.replace(/\.$/, '') ?? PLAIN_HEADINGS.other
}

/** Whole sentences from its start, as many as fit. */
function summaryOf(text: string | undefined): string | undefined {
  const [first, ...rest] = sentencesOf(text ?? '').filter(
    (sentence) => checksSaidToPass(sentence).length === 0,
  )
  let summary = first
  for (const sentence of rest) {
    if (!summary?.endsWith('.') || summary.length + sentence.length > LONGEST_SUMMARY) break
    summary += ` ${sentence}`
  }
  return summary
}

async function mediaScene(story: ShownStory | NoteStory, lines: NarrationLine[]): Promise<Scene> {
  const { before, after, title, tag } = story
  const headed = { heading: firstSentence(title), tag, lines }
  if (!after) {
    if (story.kind === 'note') return { kind: 'story', ...headed, summary: summaryOf(story.reply) }
    return {
      kind: 'story',
      ...headed,
      summary: summaryOf(story.summary),
      files: story.names.map((path) => ({ path })),
    }
  }
  const media = await sceneMedia(after)
  if (before) return { kind: 'wipe', ...headed, before: await sceneMedia(before), after: media }
  return { kind: isStill(after) ? 'picture' : 'clip', ...headed, media }
}

export async function sceneFor(story: Story, lines: NarrationLine[]): Promise<Scene> {
  const { title, tag } = story
  switch (story.kind) {
    case 'landed': {
      const more = story.changes.length - LISTED_CHANGES
      const entries = story.changes.slice(0, LISTED_CHANGES)
      return {
        kind: 'landed',
        heading: PLAIN_HEADINGS.landed,
        entries,
        more: more > 0 ? more : undefined,
        lines,
      }
    }
    case 'task': {
      const heading = capitalised(headingOf(story) ?? PLAIN_HEADINGS.other)
      return { kind: 'story', heading, tag, files: story.files, diff: story.diff, lines }
    }
    case 'claim': {
      const { command, output } = story.run
      return {
        kind: 'claim',
        quote: sentencesOf(title).join(' '),
        command,
        output: plainText(output),
        tag,
        lines,
      }
    }
    case 'decision':
    case 'question': {
      const options = []
      for (const { label, picked, file } of story.options)
        options.push({ label, picked, media: file && (await sceneMedia(file)) })
      return { kind: 'decision', heading: title, tag, options, comment: summaryOf(story.comment), lines }
    }
    default:
      return mediaScene(story, lines)
  }
}
