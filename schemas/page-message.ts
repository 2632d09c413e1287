import * as v from 'valibot'
import { Id } from './records.ts'

const onPost = { projectId: v.pipe(v.string(), v.regex(/^[a-z0-9][a-z0-9-]{0,63}$/)), post: Id }
const key = v.pipe(v.string(), v.regex(/^[\w-]{8,64}$/))

/** What a tab sends over the WebSocket. */
export const PageMessage = v.variant('type', [
  v.object({ type: v.literal('comment'), key, ...onPost, item: v.optional(Id), text: v.string() }),
  v.object({
    type: v.literal('answer'),
    key,
    ...onPost,
    question: v.string(),
    choices: v.array(v.string()),
    text: v.string(),
  }),
  /** The file itself is at fault, for this reason in English. A live session is told, once. Has no reply. */
  v.object({ type: v.literal('failure'), ...onPost, item: Id, reason: v.string() }),
  /** This browser cannot play that video or sound. */
  v.object({ type: v.literal('convert'), ...onPost, item: Id }),
  v.object({ type: v.literal('path'), key, ...onPost, item: Id }),
  /** What `dailies context` reports in that post's project. Without a post, it clears the selection. */
  v.object({ type: v.literal('select'), ...onPost, post: v.optional(Id), item: v.optional(Id) }),
])
export type PageMessage = v.InferOutput<typeof PageMessage>
