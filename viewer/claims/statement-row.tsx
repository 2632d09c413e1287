import { For, type JSX, Show } from 'solid-js'
import { alarmOf, type Finding, type Statement } from '../../schemas/site-claims.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { linkTo, replaceRoute, route } from '../route.ts'
import { copyLink } from '../take-out/clipboard.ts'
import { parseSpans } from '../text/markdown-blocks.ts'
import { TimeAgo } from '../text/time-ago.tsx'
import { Evidence } from './evidence.tsx'
import { VerdictIcon } from './verdict-icon.tsx'
import { words } from './words.ts'
import './statement-row.css'

/** The sentence's code and emphasis. An agent's link is only shown, never offered. */
function styled(text: string): JSX.Element {
  return parseSpans(text).map((span) => {
    if (span.kind === 'code') return <code>{span.text}</code>
    return span.kind === 'bold' ? styled(span.text) : span.text
  })
}

/** Findings that came out alike share a label. */
function alike(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>()
  for (const finding of findings) {
    const key = `${finding.verdict} ${finding.putRightBy}`
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding])
  }
  return [...groups.values()]
}

/** A run that passed speaks for itself. */
function reasonsOf({ findings }: Statement): string[] {
  const doubted = findings.filter(({ verdict }) => verdict !== 'verified')
  const [first] = findings
  if (findings.every(({ evidence }) => evidence.reason === first?.evidence.reason))
    return doubted.slice(0, 1).map(({ evidence }) => evidence.reason)
  return doubted.map(({ kind, evidence }) => `${words.kinds[kind]}: ${evidence.reason}`)
}

function VerdictLabel(props: { findings: [Finding, ...Finding[]] }): JSX.Element {
  const [first] = props.findings
  return (
    <li class="verdict" data-verdict={first.verdict} classList={{ 'put-right': Boolean(first.putRightBy) }}>
      <VerdictIcon verdict={first.verdict} />
      <strong>{words.verdicts[first.verdict]}</strong>
      <span>{props.findings.map(({ kind }) => words.kinds[kind]).join(', ')}</span>
      <Show when={first.putRightBy}>
        <a href={linkTo({ scope: route().scope, tab: 'claims', claim: first.putRightBy })}>
          {words.putRight}
        </a>
      </Show>
    </li>
  )
}

export function StatementRow(props: { statement: Statement; scope: string }): JSX.Element {
  const { statement } = props
  return (
    <article
      class="statement"
      classList={{ 'mid-turn': !statement.closing }}
      data-claim={statement.key}
      data-alarm={alarmOf(statement)}
      aria-current={route().claim === statement.key ? 'true' : undefined}
      aria-labelledby={`quote-${statement.key}`}
      tabindex="-1"
      onFocus={() => replaceRoute({ ...route(), claim: statement.key })}
    >
      <div class="said">
        <ul class="verdicts">
          <For each={alike(statement.findings)}>{(findings) => <VerdictLabel findings={findings} />}</For>
        </ul>
        <blockquote id={`quote-${statement.key}`}>
          {styled(statement.quote.replace(/^[-*+] +/, ''))}
        </blockquote>
        <For each={reasonsOf(statement)}>{(reason) => <p class="reason">{styled(reason)}</p>}</For>
        <footer>
          <Show when={Number.isFinite(Date.parse(statement.time ?? '')) && statement.time}>
            {(time) => <TimeAgo at={time()} />}
          </Show>
          <span title={words.inTranscript}>{words.line(statement.line)}</span>
          <Show when={!statement.closing}>
            <span>{words.midTurn}</span>
          </Show>
          <IconButton
            icon="link"
            label={words.link}
            onClick={() => copyLink({ scope: props.scope, tab: 'claims', claim: statement.key })}
          />
        </footer>
      </div>
      <Evidence findings={statement.findings} />
    </article>
  )
}
