// What a reel may tell, as plain JSON.
import type { Claim, ClaimKind } from '../../schemas/claims.ts'
import type { Item } from '../../schemas/records.ts'
import type { Count, LandedScene, StoryScene } from '../../schemas/reel.ts'
import type { Agent } from '../agents/call.ts'

/** Everything that a run was asked for. Paths are absolute and times fixed, so that it can be resumed from anywhere. */
export interface ReelOptions {
  /** The folder whose project gets the post. */
  folder: string
  /** A URL without its password, a bare repository or a folder of checkpoints. Absent: that project is the subject too. */
  source?: string
  since: number
  /** Absent for a period without an end. */
  until?: number
  retell: boolean
  /** Ids of records, commits or sessions to leave out, whole or in part. */
  without: string[]
  /** The path of the MP4. */
  out?: string
  scale: number
  voice?: string | string[]
  model?: { agent: Agent; budget: number }
}

export interface PostedFile {
  post: string
  /** The folder of its record in the store. */
  tree: string
  item: Item
}

interface Tellable {
  /** Of its record, commit or session. */
  source: string
  /** In milliseconds. */
  at: number
  /** A story whose key was told is not told again. */
  key: string
  /** The other keys that telling this one tells. */
  covers: string[]
  title: string
  /** Its issue or branch. */
  tag?: string
}

export interface LandedStory extends Tellable {
  kind: 'landed'
  changes: LandedScene['entries']
  /** When the first of them landed. */
  since: number
}

/** A devlog entry, a post, or several versions of a file. */
export interface ShownStory extends Tellable {
  kind: 'entry' | 'post'
  /** Light Markdown. */
  summary?: string
  decided?: string
  before?: PostedFile
  after?: PostedFile
  /** How many versions lie from `before` to `after`. */
  versions?: number
  /** Of all its files, for when none can be shown. */
  names: string[]
}

/** A resolved note. Its title is the person's words. */
export interface NoteStory extends Tellable {
  kind: 'note'
  reply?: string
  before?: PostedFile
  after?: PostedFile
}

export interface QuestionStory extends Tellable {
  kind: 'decision' | 'question'
  options: { label: string; picked: boolean; file?: PostedFile }[]
  comment?: string
}

/** One request to an agent, and what it changed. Its title is the start of the request. */
export interface TaskStory extends Tellable {
  kind: 'task'
  /** The agent's last message. */
  report: string
  /** The subject of the first commit that it made. */
  commit?: string
  /** When its last edit was made, and when its last message was. */
  edited: number
  ended: number
  files: { path: string; added: number; removed: number }[]
  diff?: StoryScene['diff']
  /** The checks that the record shows passing after its last edit. The verify stage fills this in. */
  verified?: ClaimKind[]
}

/** A contradicted claim. Its title is the agent's sentence. */
export interface ClaimStory extends Tellable {
  kind: 'claim'
  checks: ClaimKind[]
  run: NonNullable<Claim['evidence']['run']>
}

export type Story = LandedStory | ShownStory | NoteStory | QuestionStory | TaskStory | ClaimStory

export interface Material {
  project: string
  /** Where its sessions are found. For a URL, the fetched copy. */
  folder: string
  stories: Story[]
  /** Of what has not been told. */
  counts: Count[]
  /** The keys that earlier reels told. */
  told: string[]
  /** How many stories were passed over for that. */
  skipped: number
  /** What the person should be told, a sentence each. */
  warnings: string[]
}

export interface Findings {
  contradicted: ClaimStory[]
  /** By a task's key. */
  verified: Record<string, ClaimKind[]>
  /** Of the claims that were counted, so that no later reel counts them again. */
  keys: string[]
  /** How many claims got each verdict. */
  verdicts: Record<Claim['verdict'], number>
}

export function filesOf(story: Story): PostedFile[] {
  if ('options' in story) return story.options.flatMap(({ file }) => file ?? [])
  if (story.kind === 'landed' || story.kind === 'task' || story.kind === 'claim') return []
  return [story.before, story.after].filter((file) => file !== undefined)
}

export function isStill({ item }: PostedFile): boolean {
  return item.kind === 'image' && !item.animated
}
