// What has been said on a pull request, and which of it is ours.
import * as v from 'valibot'
import type { Review, Step } from '../review.ts'
import { allPages, request, unlessRefused, type Connection } from './api.ts'
import { pathOf, type PullRequest } from './pull-request.ts'

const Login = v.object({ login: v.string() })
const line = v.nullish(v.number())

/** An inline comment, a review's body or a comment on the whole. */
const Remark = v.object({
  id: v.number(),
  html_url: v.string(),
  body: v.nullish(v.string(), ''),
  /** Null for a deleted account. */
  user: v.nullish(v.object({ login: v.string(), type: v.string() })),
  commit_id: v.nullish(v.string()),
})
export type Remark = v.InferOutput<typeof Remark>

const InlineRemark = v.object({
  ...Remark.entries,
  path: v.string(),
  diff_hunk: v.nullish(v.string(), ''),
  in_reply_to_id: v.nullish(v.number()),
  side: v.nullish(v.string()),
  subject_type: v.nullish(v.string()),
  /** GitHub moves these along with the code. They are null once it has changed. */
  line,
  start_line: line,
  original_line: line,
  original_start_line: line,
})
export type InlineRemark = v.InferOutput<typeof InlineRemark>

export interface Conversation {
  inline: InlineRemark[]
  general: Remark[]
  /** By the signed-in user. Anyone can write a marker, so only these count. */
  ours: (Remark & Partial<InlineRemark>)[]
}

export function connect({ signal }: Review, { host }: PullRequest, { progress }: Step): Connection {
  return { host, signal, onWait: progress }
}

export function generalCommentsPath({ repository, number }: PullRequest): string {
  return `repos/${repository}/issues/${number}/comments`
}

async function signedInAs(connection: Connection): Promise<string> {
  const user = await unlessRefused(403, request(connection, 'user', Login))
  if (user) return user.login
  // An app's token, as in GitHub Actions, may not ask for the user.
  const Viewer = v.object({ data: v.object({ viewer: Login }) })
  return (await request(connection, 'graphql', Viewer, { query: '{ viewer { login } }' })).data.viewer.login
}

/** One request at a time, as GitHub asks. */
export async function readConversation(
  connection: Connection,
  pullRequest: PullRequest,
): Promise<Conversation> {
  const login = await signedInAs(connection)
  const inline = await allPages(connection, `${pathOf(pullRequest)}/comments`, InlineRemark)
  const general = [
    ...(await allPages(connection, `${pathOf(pullRequest)}/reviews`, Remark)),
    ...(await allPages(connection, generalCommentsPath(pullRequest), Remark)),
  ]
  return { inline, general, ours: [...inline, ...general].filter(({ user }) => user?.login === login) }
}
