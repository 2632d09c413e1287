// The events in an agent-dailies store, as far as `dailies import` reads them.
import * as v from 'valibot'
import { END_OF_ID_TIME } from './ids.ts'
import { LIMITS } from './limits.ts'

const text = v.nullish(v.string())
const name = v.pipe(v.string(), v.nonEmpty(), v.maxLength(LIMITS.lineLength))

function list<Schema extends v.GenericSchema>(
  schema: Schema,
  most: number,
): v.GenericSchema<unknown, v.InferOutput<Schema>[]> {
  return v.nullish(v.pipe(v.array(schema), v.maxLength(most)), [])
}

/** As milliseconds. Without its zone, a time would be read differently from one machine to the next. */
export const SourceTime = v.pipe(
  v.string(),
  v.regex(/^\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:?\d\d)$/, 'Expected an ISO 8601 time with its zone'),
  v.transform(Date.parse),
  v.check((time) => time >= 0 && time < END_OF_ID_TIME, 'Expected a time from 1970 to 2058'),
)

const SourceItem = v.object({
  id: name,
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
  ext: v.nullish(v.string(), ''),
  name: v.string(),
  size: v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
  source: text,
})
export type SourceItem = v.InferOutput<typeof SourceItem>

const itemIds = list(name, LIMITS.filesPerPost)
const items = list(SourceItem, LIMITS.filesPerPost)
const sections = { summary: text, craft: text, struggle: text, decided: text }

const event = { id: name, at: SourceTime, machine: text }
const by = v.picklist(['human', 'agent'])
const onPost = { ...event, post: name, by: v.nullish(by, 'human') }
const onEntry = { ...event, post: name, by: v.nullish(by, 'agent'), reason: text, session: v.nullish(name) }

const SourceQuestion = v.object({
  id: name,
  text: v.string(),
  why: text,
  multi: v.nullish(v.boolean()),
  items: itemIds,
  options: list(
    v.object({ id: name, key: name, label: text, body: text, items: itemIds }),
    LIMITS.optionsPerQuestion,
  ),
})

const SourceCommit = v.object({
  sha: v.pipe(v.string(), v.regex(/^[0-9a-f]{4,64}$/)),
  subject: v.nullish(v.string(), ''),
  at: v.fallback(v.optional(SourceTime), undefined),
})

export const SourceEvent = v.variant('type', [
  v.object({
    ...event,
    type: v.literal('post'),
    project: name,
    lane: name,
    branch: text,
    issue: text,
    session: text,
    cwd: text,
    title: text,
    note: text,
    tags: list(v.string(), LIMITS.tagsPerPost),
    items,
    questions: list(SourceQuestion, LIMITS.questionsPerPost),
    kind: text,
    devlog: v.nullish(
      v.object({ ...sections, before: itemIds, after: itemIds, commits: list(SourceCommit, Infinity) }),
    ),
  }),
  v.object({ ...onPost, type: v.literal('comment'), item: text, text: v.string() }),
  v.object({
    ...onPost,
    type: v.literal('answer'),
    question: name,
    choices: list(name, LIMITS.optionsPerQuestion),
    text,
  }),
  v.object({
    ...onPost,
    type: v.literal('verdict'),
    item: name,
    verdict: v.nullish(v.picklist(['adopted', 'rejected'])),
  }),
  v.object({
    ...onEntry,
    type: v.literal('amend'),
    title: text,
    issue: text,
    devlog: v.nullish(v.object({ ...sections, before: v.nullish(itemIds), after: v.nullish(itemIds) })),
    items,
  }),
  v.object({ ...onEntry, type: v.literal('retract'), undo: v.nullish(v.boolean()) }),
  v.object({
    ...event,
    type: v.literal('issue'),
    by: v.nullish(by, 'agent'),
    key: name,
    title: text,
    description: text,
    status: text,
    url: text,
    details: list(v.string(), LIMITS.tagsPerPost),
  }),
])
export type SourceEvent = v.InferOutput<typeof SourceEvent>
export type EventOf<Type extends SourceEvent['type']> = Extract<SourceEvent, { type: Type }>

/** `sessions/<id>.json`. Feedback up to and including `delivered` has reached the session. */
export const SourceSession = v.object({ delivered: v.nullish(SourceTime) })
