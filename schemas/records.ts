import * as v from 'valibot'
import { Anchor } from './anchor.ts'
import { Count, described, Digest, Envelope, Id, ProjectId, Sha256 } from './envelope.ts'
import { FORMAT } from './format.ts'
import { SEVERITIES } from './review.ts'
import { SESSION_RECORDS, type SessionRecord } from './session-records.ts'

export const MediaKind = v.picklist([
  'image',
  'video',
  'frames',
  'audio',
  'model',
  'text',
  'html',
  'pdf',
  'file',
])
export type MediaKind = v.InferOutput<typeof MediaKind>

export const SideFile = v.object({
  path: described(v.string(), 'Where it lies among the files of its item, with "/" between folders.'),
  entry: v.string(),
  sha256: Sha256,
  size: Count,
})
export type SideFile = v.InferOutput<typeof SideFile>

export const Item = v.object({
  id: Id,
  name: described(v.string(), 'The original file name, after its folders if it came in one.'),
  entry: described(v.string(), 'Its name beside the record: a blob, or a tree of 8 MiB chunks.'),
  source: described(v.optional(v.string()), 'Its path in the project. Absent for a file from elsewhere.'),
  sha256: Sha256,
  size: Count,
  kind: MediaKind,
  mime: v.string(),
  width: described(v.optional(Count), 'As displayed, after EXIF rotation.'),
  height: v.optional(Count),
  animated: v.optional(v.boolean()),
  path: described(v.optional(v.string()), 'Where it lies among its side files, when it has any.'),
  sideFiles: described(
    v.optional(v.array(SideFile)),
    "What a page or a model refers to, or a clip's later frames in order.",
  ),
  fps: v.optional(v.pipe(v.number(), v.gtValue(0))),
  series: described(
    v.optional(Digest),
    'Shared by the versions of one thing. By default, a digest of its issue or lane and its path.',
  ),
  ownSeries: described(
    v.optional(Digest),
    'The series that its path would have had, when it was put in another.',
  ),
})
export type Item = v.InferOutput<typeof Item>

/** Where a review's finding is, with the lines around it. */
export const Excerpt = v.object({
  severity: v.picklist(SEVERITIES),
  file: v.string(),
  line: Count,
  endLine: Count,
  firstLine: described(Count, 'The number of the first line of the code.'),
  code: v.string(),
})
export type Excerpt = v.InferOutput<typeof Excerpt>

export const Option = v.object({
  id: v.string(),
  key: described(v.string(), 'A to Z, then the position as a number.'),
  label: v.optional(v.string()),
  body: v.optional(v.string()),
  excerpt: v.optional(Excerpt),
  alone: described(v.optional(v.boolean()), 'Picking it drops the other picks, and the reverse.'),
  items: v.array(Id),
})
export type Option = v.InferOutput<typeof Option>

export const Question = v.object({
  id: v.string(),
  text: v.string(),
  why: v.optional(v.string()),
  multi: v.optional(v.boolean()),
  items: described(v.array(Id), 'Shown above the options.'),
  options: v.array(Option),
})
export type Question = v.InferOutput<typeof Question>

/** The words of a devlog entry, as light Markdown. */
export const Sections = v.object({
  summary: described(v.optional(v.string()), 'What changed.'),
  craft: described(v.optional(v.string()), 'What worked.'),
  struggle: described(v.optional(v.string()), 'What was hard.'),
  decided: described(v.optional(v.string()), 'What was decided.'),
})
export type Sections = v.InferOutput<typeof Sections>

const sides = { before: v.array(Id), after: v.array(Id) }

export const Devlog = v.object({
  sections: Sections,
  ...sides,
  branch: described(v.optional(v.string()), 'The branch whose work landed.'),
  commits: v.array(
    v.object({
      sha: v.pipe(v.string(), v.regex(/^[0-9a-f]{4,64}$/)),
      subject: v.string(),
      time: v.optional(v.pipe(v.string(), v.isoTimestamp())),
    }),
  ),
})
export type Devlog = v.InferOutput<typeof Devlog>

const inFeed = {
  ...Envelope.entries,
  format: v.literal(FORMAT),
  lane: described(v.string(), "The post's linked worktree, or its branch in a main checkout."),
}
const inThread = { ...inFeed, about: Id }
const sendKey = described(
  v.optional(v.string()),
  'Chosen by the page, so that a repeated send is stored once.',
)

export const Post = v.object({
  ...inFeed,
  kind: v.literal('post'),
  project: described(v.string(), "The project's name. Its id is in the ref."),
  branch: v.optional(v.string()),
  issue: v.optional(v.string()),
  title: v.optional(v.string()),
  tags: v.array(v.string()),
  items: v.array(Item),
  questions: v.array(Question),
  from: described(
    v.optional(v.array(v.object({ post: Id, item: Id }))),
    'The files that these were made from.',
  ),
  devlog: described(v.optional(Devlog), 'Makes it a devlog entry. Its files are in no series.'),
  reel: described(
    v.optional(v.object({ run: v.string(), told: v.array(v.string()) })),
    'Makes it a reel: the run that made it, and a digest of each thing that it tells.',
  ),
  awaitedBy: described(
    v.optional(v.string()),
    'Names the wait of a command that reads the answer itself. No agent session takes the post over.',
  ),
  edit: described(
    v.optional(v.object({ id: Id, path: v.string() })),
    'Makes it the holder of the notes on that edit, and keeps it out of the feed.',
  ),
})
export type Post = v.InferOutput<typeof Post>

export const Picture = v.object({
  entry: v.pipe(v.string(), v.regex(/^[\w-]+\.(?:png|jpg|webp|gif)$/)),
  size: Count,
  width: Count,
  height: Count,
})
export type Picture = v.InferOutput<typeof Picture>

export const Comment = v.object({
  ...inThread,
  kind: v.literal('comment'),
  item: described(v.optional(Id), 'The one file that it is about.'),
  series: described(v.optional(Digest), "That file's series, or that of the post's only file."),
  anchor: v.optional(Anchor),
  still: described(v.optional(Picture), 'What the person saw, with their marks.'),
  references: v.optional(v.array(Picture)),
  verdict: described(
    v.optional(v.picklist(['adopted', 'rejected', 'cleared'])),
    'An imported verdict on the file, which the text says in words. Its id begins with `v`.',
  ),
  key: sendKey,
})
export type Comment = v.InferOutput<typeof Comment>

export const Answer = v.object({
  ...inThread,
  kind: v.literal('answer'),
  question: v.string(),
  choices: described(v.array(v.string()), 'Option ids. Empty when the words are the whole answer.'),
  key: sendKey,
})
export type Answer = v.InferOutput<typeof Answer>

export const NoteAction = v.picklist(['edit', 'withdraw', 'resolve', 'reopen'])

/** A change to a note. The text of an edit replaces the note's. */
export const Amendment = v.object({
  ...inThread,
  kind: v.literal('amendment'),
  note: Id,
  action: NoteAction,
  resolvedBy: described(v.optional(Id), 'The post that addresses the note.'),
  key: sendKey,
})
export type Amendment = v.InferOutput<typeof Amendment>

export const Reply = v.object({
  ...inThread,
  kind: v.literal('reply'),
  to: described(v.optional(Id), 'The note that it answers.'),
  item: described(v.optional(Id), 'The file that it is about, when it answers no note.'),
})
export type Reply = v.InferOutput<typeof Reply>

export const Receipt = v.object({
  ...inThread,
  kind: v.literal('receipt'),
  feedback: described(v.array(Id), 'The comments and answers that were handed over.'),
  route: described(v.string(), 'The command or hook that handed them over.'),
  takenBy: described(
    v.optional(v.string()),
    "The session that read them, which may have taken the post's over.",
  ),
})
export type Receipt = v.InferOutput<typeof Receipt>

const fromSession = described(v.optional(v.string()), 'The agent session that made this change.')

/** A change to a devlog entry. What is absent stays, and an empty string clears. The text is the reason. */
export const Correction = v.object({
  ...inThread,
  kind: v.literal('correction'),
  title: v.optional(v.string()),
  issue: v.optional(v.string()),
  sections: v.optional(Sections),
  files: described(
    v.optional(v.object({ items: v.array(Item), ...sides })),
    "All of the entry's files from now on. They lie beside this record, the unchanged ones too.",
  ),
  fromSession,
})
export type Correction = v.InferOutput<typeof Correction>

/** Takes a devlog entry out of every list. The latest one counts, and the text is the reason. */
export const Retraction = v.object({
  ...inThread,
  kind: v.literal('retraction'),
  undo: described(v.optional(v.boolean()), 'Puts the entry back.'),
  fromSession,
})
export type Retraction = v.InferOutput<typeof Retraction>

const aboutTheStore = { ...Envelope.entries, format: v.literal(FORMAT) }

/** A tombstone. It names what is to go by id alone, so it holds none of it. */
export const Removal = v.object({
  ...aboutTheStore,
  kind: v.literal('removal'),
  records: described(v.array(Id), 'Each goes, with every record about it.'),
  files: described(
    v.optional(v.array(v.object({ record: Id, entries: v.array(Digest) }))),
    'Files that go while their record stays, each by a digest of its name beside the record.',
  ),
})
export type Removal = v.InferOutput<typeof Removal>

/** Says that two ids name one project. It is committed under both. */
export const Alias = v.object({
  ...aboutTheStore,
  kind: v.literal('alias'),
  from: ProjectId,
  into: ProjectId,
})
export type Alias = v.InferOutput<typeof Alias>

/** A tracker's issue, whole, as it stood. The latest for a key counts, and the text is the description. */
export const IssueSnapshot = v.object({
  ...aboutTheStore,
  kind: v.literal('issue'),
  key: described(v.string(), 'In upper case.'),
  title: v.optional(v.string()),
  status: v.optional(v.string()),
  url: v.optional(v.pipe(v.string(), v.regex(/^https?:\/\//))),
  project: described(v.optional(v.string()), "The tracker's project."),
  milestone: v.optional(v.string()),
  labels: v.optional(v.array(v.string())),
  assignee: v.optional(v.string()),
  details: described(v.array(v.string()), 'Other facts, and those that an import could not tell apart.'),
})
export type IssueSnapshot = v.InferOutput<typeof IssueSnapshot>

export const AnyRecord = v.variant('kind', [
  Post,
  Comment,
  Answer,
  Amendment,
  Reply,
  Receipt,
  Correction,
  Retraction,
  IssueSnapshot,
  Removal,
  Alias,
  ...SESSION_RECORDS,
])
export type AnyRecord = v.InferOutput<typeof AnyRecord>

/** A record in a post's thread. */
export type Response = Extract<Exclude<AnyRecord, SessionRecord>, { about: string }>

/** What a person sends and an agent is owed. */
export type Feedback = Comment | Answer | Amendment
