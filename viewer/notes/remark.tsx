import { type JSX, Show } from 'solid-js'
import type { CommentView } from '../../schemas/views.ts'
import { safeName } from '../authors/name.ts'
import { Untrusted } from '../authors/untrusted.tsx'
import { Icon, type IconName } from '../controls/icon.tsx'
import { usePost } from '../post/post-context.ts'
import { Marked } from '../search/marked.tsx'
import type { Unsent } from '../state/outbox.ts'
import { isOwn, type Signed } from '../state/sharing.ts'
import { Prose } from '../text/prose.tsx'
import { strings } from '../text/strings.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { isExport } from '../watcher/mode.ts'
import { connection } from '../watcher/socket.ts'
import './remark.css'

type Status = keyof typeof strings.status

const STATUS_ICONS: Record<Status, IconName> = {
  held: 'stack',
  sending: 'clock',
  unsent: 'alert',
  queued: 'clock',
  delivered: 'delivered',
}

interface RemarkProps {
  by: CommentView['by']
  /** Absent for what this browser has not stored yet. */
  signed?: Signed
  isAnswer?: boolean
  /** The post whose thread it is in, when that is not the one that shows it. */
  holder?: { machine?: string }
  at: string
  text: string
  status?: Status
  problem?: string
  /** Shown before the text: an answer's picks. */
  children?: JSX.Element
  facts?: JSX.Element
  below?: JSX.Element
}

/** Whoever reads an export did not write its notes. */
const PERSON = isExport ? strings.notes.reviewer : strings.notes.you

function Progress(props: Pick<RemarkProps, 'status' | 'holder'>): JSX.Element {
  const { post } = usePost()
  return (
    <Show when={!isExport && props.status}>
      {(status) => (
        <span class="remark-status" data-status={status()} title={strings.status[status()].hint}>
          <Icon name={STATUS_ICONS[status()]} />
          {strings.status[status()].label}
          <Show when={status() === 'queued' && (props.holder ?? post).machine}>
            {(machine) => <span class="truncated">· {strings.notes.deliveredBy(safeName(machine()))}</span>}
          </Show>
        </span>
      )}
    </Show>
  )
}

/** The page's own note to the agent that a file could not be shown. */
export function FailureLine(props: { comment: CommentView }): JSX.Element {
  return (
    <p class="remark-facts failure-line">
      <span class="truncated" title={props.comment.text}>
        {strings.notes.failure}: <Marked text={props.comment.text} />
      </span>
      <Progress status={props.comment.delivery} />
    </p>
  )
}

/** A note, an answer or a reply, with how far it has got. */
export function Remark(props: RemarkProps): JSX.Element {
  const other = (): string | undefined =>
    props.signed && !isOwn(props.signed) ? safeName(props.signed.author) : undefined

  function speaker(): string {
    const author = other()
    if (props.by !== 'agent') return author ?? PERSON
    return author ? strings.notes.agentOf(author) : strings.notes.agent
  }

  return (
    <div class="remark" data-by={props.by} classList={{ other: Boolean(other()) }}>
      <span class="avatar">
        <Icon name={props.by === 'agent' ? 'agent' : 'person'} />
      </span>
      <p class="remark-facts">
        <strong class="truncated">{speaker()}</strong>
        <TimeAgo at={props.at} />
        <Progress status={props.signed?.untrusted ? undefined : props.status} holder={props.holder} />
        {props.facts}
      </p>
      {props.children}
      <Show when={props.text}>
        <Prose class="remark-text" text={props.text} verbatim={props.by !== 'agent'} />
      </Show>
      {props.below}
      <Show when={props.signed?.untrusted && props.signed}>
        {(signed) => <Untrusted author={signed().author} isAnswer={props.isAnswer} />}
      </Show>
      <Show when={props.problem}>
        <p class="problem" role="alert">
          {props.problem}
        </p>
      </Show>
    </div>
  )
}

export function statusOf(unsent: Unsent | undefined): Status | undefined {
  if (!unsent) return undefined
  if (unsent.held) return 'held'
  return connection() === 'live' && !unsent.problem ? 'sending' : 'unsent'
}

export function UnsentRemark(props: {
  unsent: Unsent
  children?: JSX.Element
  below?: JSX.Element
}): JSX.Element {
  return (
    <Remark
      by="human"
      at={new Date(props.unsent.at).toISOString()}
      text={props.unsent.message.text}
      status={statusOf(props.unsent)}
      below={props.below}
      problem={props.unsent.problem}
    >
      {props.children}
    </Remark>
  )
}
