// A bot's comments as findings, and the replies to them.
import * as v from 'valibot'
import type { Finding, FixOutcome } from '../../../schemas/review.ts'
import { nameFor } from '../../config/digest.ts'
import { counted, oneLine } from '../../config/plain-text.ts'
import { paragraphs } from '../../devlog/markdown/escape.ts'
import { askGit } from '../../project/git.ts'
import type { Delivered } from '../fix/deliver.ts'
import type { Reading, Review, Step, Unread } from '../review.ts'
import { ground } from '../scope/ground.ts'
import { request, unlessRefused, type Connection } from './api.ts'
import { bounded, generalPoints, inlinePoint, isByBot, lineNow } from './bot-points.ts'
import { actionableAmong } from './bot-sorting.ts'
import { placeName } from './comments.ts'
import { connect, generalCommentsPath, readConversation, type Conversation } from './conversation.ts'
import { marker, markersIn } from './markers.ts'
import { BODY_BYTES, writerFor } from './outgoing.ts'
import { pathOf, type PullRequest } from './pull-request.ts'

/** The rest are left for the next run. */
const MOST_COMMENTS = 200
const REASON_BYTES = 4000
/** Room for a marker, a place and our own words. */
const FRAME_BYTES = 300

interface Fetched {
  findings: Finding[]
  answered: number
  gone: number
  unread: Unread[]
}

export interface Replied {
  replies: number
  /** Fixed, but not on the pull request's branch, so nothing was said of them. */
  unpushed: number
}

/** A thread is answered as a whole. Any other comment may name many places, and is answered for each. */
function isAnswered(
  { ours, inline }: Conversation,
  comment: number | undefined,
  findingId?: string,
): boolean {
  const isThread = inline.some(({ id }) => id === comment)
  return ours.some(({ body }) =>
    markersIn(body, 'reply').some(
      ([to, about]) => Number(to) === comment && (isThread || about === findingId),
    ),
  )
}

async function fetchFindings(review: Review, step: Step, pullRequest: PullRequest): Promise<Fetched> {
  const { workspace, options } = review
  const { bot = '' } = options
  const conversation = await readConversation(connect(review, pullRequest, step), pullRequest)
  const everything = [...conversation.inline, ...conversation.general]
  if (!everything.some((remark) => isByBot(remark, bot))) {
    const bots = new Set(everything.flatMap(({ user }) => (user?.type === 'Bot' ? user.login : [])))
    const others = bots.size > 0 ? ` These have: ${oneLine([...bots].join(', '), 300)}.` : ''
    review.say(`No bot named ${oneLine(bot)} has commented on #${pullRequest.number}.${others}`)
  }
  const tracked = new Set(askGit(workspace.folder, ['ls-files', '-z']).split('\0'))
  const points = [
    ...conversation.inline
      .filter((remark) => isByBot(remark, bot) && !remark.in_reply_to_id)
      .map((remark) => inlinePoint(remark, workspace.folder)),
    ...conversation.general
      .filter((remark) => isByBot(remark, bot))
      .flatMap((remark) => generalPoints(remark, workspace.folder, tracked)),
  ].filter(({ text }) => text)

  const fetched: Fetched = { findings: [], answered: 0, gone: 0, unread: [] }
  for (const point of points) {
    const { comment, file, quote, text } = point
    const line = tracked.has(file) ? lineNow(point, workspace.folder) : undefined
    const [grounded] = line ? ground(workspace, [{ file, line, quote }]).kept : []
    const words = { title: oneLine(text, 120), body: text, reviewers: [bot], comment }
    // Several comments may be on the same code, and each has its own outcome.
    const id = grounded && nameFor(`${grounded.id} ${comment}`).slice(0, grounded.id.length)
    const twin = fetched.findings.find((finding) => finding.id === id)
    if (isAnswered(conversation, comment, id)) fetched.answered++
    else if (!grounded || !id) fetched.gone++
    else if (twin) twin.body = bounded(paragraphs([twin.body, text]))
    else if (fetched.findings.length < MOST_COMMENTS)
      fetched.findings.push({ ...grounded, ...words, id, severity: 'medium' })
    else
      fetched.unread.push({ path: file, reason: `comment ${comment} is beyond the first ${MOST_COMMENTS}` })
  }
  return fetched
}

export async function readBotComments(review: Review, pullRequest: PullRequest): Promise<Reading> {
  const {
    findings: open,
    gone,
    unread,
  } = await review.stage(
    'fetch',
    (step) => fetchFindings(review, step, pullRequest),
    (fetched) =>
      `${counted(fetched.findings.length, 'open comment')}, ${fetched.answered} answered, ${fetched.gone} on code that is gone`,
  )
  const findings = await review.stage(
    'parse',
    (step) => actionableAmong(open, step),
    ({ length }) => `${length} actionable`,
  )
  const read = [...new Set(open.map(({ file }) => file))]
  return { findings, proposed: findings.length + gone, dropped: gone, read, unread }
}

/** GitHub is asked, since a push may have gone to another branch or repository. */
async function isOnBranch(
  connection: Connection,
  pullRequest: PullRequest,
  commit: string,
): Promise<boolean> {
  const { headRepository, headBranch } = pullRequest
  if (!headRepository) return false
  const branch = headBranch.split('/').map(encodeURIComponent).join('/')
  const path = `repos/${headRepository}/compare/${commit}...${branch}?per_page=1`
  const compared = await unlessRefused(404, request(connection, path, v.object({ status: v.string() })))
  return compared?.status === 'identical' || compared?.status === 'ahead'
}

/** Nothing is said of a fix that failed or is not pushed, so a later run can still take it up. */
export function replyToBot(
  review: Review,
  pullRequest: PullRequest,
  findings: readonly Finding[],
  accepted: readonly string[],
  fixes: readonly FixOutcome[],
  { commit }: Delivered,
): Promise<Replied> {
  const reply = async (step: Step): Promise<Replied> => {
    const replied = { replies: 0, unpushed: 0 }
    // Choosing nothing is also how a person backs out.
    if (accepted.length === 0) return replied
    const [connection, { prose, span }] = [connect(review, pullRequest, step), writerFor(review)]
    const conversation = await readConversation(connection, pullRequest)
    const isPushed = commit !== undefined && (await isOnBranch(connection, pullRequest, commit))
    const answerTo = ({ id }: Finding, bytes: number): string | undefined => {
      const outcome = fixes.findLast(({ finding }) => finding === id)
      if (!outcome) return accepted.includes(id) ? undefined : 'Not changed: this was not chosen for a fix.'
      if (outcome.status === 'declined') return paragraphs(['Declined.', prose(outcome.summary, bytes)])
      if (outcome.status === 'failed' || outcome.files.length === 0) return undefined
      if (isPushed) return paragraphs([`Fixed in ${commit}.`, prose(outcome.summary, bytes)])
      replied.unpushed++
      return undefined
    }

    const unique = [...new Map(findings.map((finding) => [finding.id, finding])).values()]
    const open = unique.filter(({ comment, id }) => !isAnswered(conversation, comment, id))
    for (const { id, html_url } of [...conversation.inline, ...conversation.general]) {
      const isThread = conversation.inline.some((remark) => remark.id === id)
      const own = open.filter(({ comment }) => comment === id)
      const bytes = Math.max(0, Math.min(REASON_BYTES, Math.floor(BODY_BYTES / own.length) - FRAME_BYTES))
      const answers = own.flatMap((finding) => {
        const answer = answerTo(finding, bytes)
        return answer
          ? paragraphs([marker('reply', id, finding.id), !isThread && span(placeName(finding)), answer])
          : []
      })
      if (answers.length === 0) continue
      const path = isThread
        ? `${pathOf(pullRequest)}/comments/${id}/replies`
        : generalCommentsPath(pullRequest)
      const body = paragraphs([!isThread && `In reply to ${html_url}`, ...answers])
      await request(connection, path, v.object({}), { body })
      step.progress(counted(++replied.replies, 'reply'))
    }
    return replied
  }
  return review.stage('reply', reply, ({ replies, unpushed }) =>
    unpushed > 0
      ? `${counted(replies, 'reply')}; none yet for ${unpushed} fixed but not pushed to the pull request`
      : counted(replies, 'reply'),
  )
}
