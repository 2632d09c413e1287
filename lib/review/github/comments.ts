// A reading's findings, as a review on the pull request.
import * as v from 'valibot'
import type { Finding } from '../../../schemas/review.ts'
import { counted } from '../../config/plain-text.ts'
import { paragraphs } from '../../devlog/markdown/escape.ts'
import type { Reading, Review, Step } from '../review.ts'
import { allPages, request, unlessRefused } from './api.ts'
import { connect, readConversation } from './conversation.ts'
import { placeInDiff, type Span } from './hunks.ts'
import { marker, markersIn } from './markers.ts'
import { BODY_BYTES, writerFor, type Writer } from './outgoing.ts'
import { currentHead, pathOf, type PullRequest } from './pull-request.ts'
import { findingMarker, isPosted } from './repeats.ts'

const BYTES = { title: 1000, body: 24_000, suggestion: 16_000, quote: 8000, plan: 56_000 }
/** GitHub times out on a review with very many. */
const MOST_INLINE = 50

/** A file that is binary or very large has no patch. */
const ChangedFile = v.object({ filename: v.string(), patch: v.nullish(v.string(), '') })
const Submitted = v.object({ html_url: v.string() })

export interface Posted {
  /** Of the review. Absent when there was nothing new to say. */
  url?: string
  inline: number
  inBody: number
  /** They were on the pull request already. */
  repeated: number
}

interface Placed {
  finding: Finding
  span?: Span
}

export function placeName({ file, line, endLine }: Finding): string {
  return `${file}:${line}${endLine > line ? `-${endLine}` : ''}`
}

function textOf(finding: Finding, { prose, code, span }: Writer, run: string, isInline: boolean): string {
  const { severity, title, body, suggestion, quote, file } = finding
  return paragraphs([
    findingMarker(finding, run),
    `**${severity}:** ${prose(title.replace(/\s+/g, ' ').replace(/^ ?[`~]{3,}/, ''), BYTES.title)}`,
    !isInline && span(placeName(finding)),
    !isInline && code(quote, file, BYTES.quote),
    prose(body, BYTES.body),
    suggestion && '**Suggestion**',
    suggestion && prose(suggestion, BYTES.suggestion),
  ])
}

/** As few bodies as GitHub's limit allows. */
function packed(opening: string, sections: readonly string[]): string[] {
  const bodies = [opening]
  for (const section of sections) {
    const joined = `${bodies.at(-1)}\n\n---\n\n${section}`
    if (Buffer.byteLength(joined) <= BODY_BYTES) bodies[bodies.length - 1] = joined
    else bodies.push(section)
  }
  return bodies
}

async function post(
  review: Review,
  step: Step,
  pullRequest: PullRequest,
  findings: readonly Finding[],
  plan?: string,
): Promise<Posted> {
  const [connection, writer] = [connect(review, pullRequest, step), writerFor(review)]
  const head = await currentHead(connection, pullRequest)
  const files = await allPages(connection, `${pathOf(pullRequest)}/files`, ChangedFile)
  const { ours } = await readConversation(connection, pullRequest)
  const patches = new Map(files.map(({ filename, patch }) => [filename, patch]))
  const fresh = findings
    .map((finding): Placed => ({ finding, span: placeInDiff(finding, patches.get(finding.file) ?? '') }))
    .filter(({ finding, span }) => !isPosted(finding, span, ours, review.id))
  const repeated = findings.length - fresh.length

  const planners = ours.flatMap(({ body }) => markersIn(body, 'plan').map(([run]) => run))
  const isPlanNew = planners.length === 0 || (fresh.length > 0 && !planners.includes(review.id))
  const plans =
    plan && isPlanNew
      ? [paragraphs([marker('plan', review.id), '## Plan', writer.prose(plan, BYTES.plan)])]
      : []
  if (fresh.length + plans.length === 0) return { inline: 0, inBody: 0, repeated }

  const submit = (body: string, comments: readonly object[] = []): Promise<{ html_url: string }> =>
    request(connection, `${pathOf(pullRequest)}/reviews`, Submitted, {
      commit_id: head,
      event: 'COMMENT',
      body,
      comments,
    })
  const draft = (inline: readonly Placed[]): { bodies: string[]; comments: object[] } => {
    const rest = fresh.filter((placed) => !inline.includes(placed))
    const opening = paragraphs([
      `An automated review by Dailies has ${counted(fresh.length, 'new finding')}.`,
      rest.length > 0 && `${rest.length} could not be placed on a line of this diff:`,
    ])
    const sections = rest.map(({ finding }) => textOf(finding, writer, review.id, false))
    const comments = inline.map(({ finding, span }) => ({
      path: finding.file,
      body: textOf(finding, writer, review.id, true),
      side: 'RIGHT',
      line: span?.endLine,
      ...(span && span.line < span.endLine && { start_line: span.line, start_side: 'RIGHT' }),
    }))
    return { bodies: packed(opening, [...sections, ...plans]), comments }
  }

  let inline = fresh.filter(({ span }) => span).slice(0, MOST_INLINE)
  let { bodies, comments } = draft(inline)
  // GitHub refuses the whole review for one line that it cannot place, and does not say which.
  let first = inline.length > 0 ? await unlessRefused(422, submit(bodies[0] ?? '', comments)) : undefined
  if (!first) {
    inline = []
    ;({ bodies, comments } = draft(inline))
    first = await submit(bodies[0] ?? '')
  }
  for (const body of bodies.slice(1)) await submit(body)
  return { url: first.html_url, inline: inline.length, inBody: fresh.length - inline.length, repeated }
}

function describe({ url, inline, inBody, repeated }: Posted): string {
  const posted = url ? `${inline} inline, ${inBody} in the review's body` : 'nothing new to post'
  return repeated > 0 ? `${posted}; ${repeated} posted before` : posted
}

export function postComments(
  review: Review,
  pullRequest: PullRequest,
  reading: Reading,
  plan?: string,
): Promise<Posted> {
  return review.stage('comment', (step) => post(review, step, pullRequest, reading.findings, plan), describe)
}
