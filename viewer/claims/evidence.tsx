import { For, type JSX, Show } from 'solid-js'
import type { EditEvidence, RunEvidence } from '../../schemas/claims.ts'
import type { Finding } from '../../schemas/site-claims.ts'
import { Icon } from '../controls/icon.tsx'
import { linkTo } from '../route.ts'
import { words } from './words.ts'
import './evidence.css'

const SHOWN_FOLDERS = 3

function Terminal(props: { run: RunEvidence }): JSX.Element {
  return (
    <figure class="run" data-outcome={props.run.outcome}>
      <pre class="run-command">{props.run.command}</pre>
      <Show when={props.run.output}>
        <pre class="run-output">{props.run.output}</pre>
      </Show>
      <figcaption>
        <strong>{words.outcomes[props.run.outcome]}</strong>
        <Show when={props.run.subagent}>
          <span>{words.subagent}</span>
        </Show>
        <span title={words.inTranscript}>{words.line(props.run.line)}</span>
      </figcaption>
    </figure>
  )
}

function shortPath(path: string): string {
  const names = path.split('/')
  return names.length > SHOWN_FOLDERS + 1 ? `…/${names.slice(-SHOWN_FOLDERS).join('/')}` : path
}

function LaterEdit(props: { edit: EditEvidence; recorded: Finding['recordedEdit'] }): JSX.Element {
  return (
    <p class="later-edit">
      <Icon name="file" />
      <span>{words.editedAfter}</span>
      <Show
        when={props.recorded}
        fallback={<code title={props.edit.path}>{shortPath(props.edit.path)}</code>}
      >
        {(recorded) => (
          <a href={linkTo({ scope: recorded().scope, tab: 'changes', edit: recorded().id })}>
            <code>{recorded().path}</code>
          </a>
        )}
      </Show>
      <span title={words.inTranscript}>{words.line(props.edit.line)}</span>
    </p>
  )
}

/** One run, or one edit, often decides both kinds of a sentence, and is shown once. */
export function Evidence(props: { findings: Finding[] }): JSX.Element {
  const firstWith = (finding: Finding, part: 'run' | 'edit'): boolean => {
    const own = JSON.stringify(finding.evidence[part])
    return props.findings.find(({ evidence }) => JSON.stringify(evidence[part]) === own) === finding
  }
  return (
    <div class="evidence">
      <For each={props.findings}>
        {(finding) => (
          <Show when={firstWith(finding, 'run') && finding.evidence.run}>
            {(run) => <Terminal run={run()} />}
          </Show>
        )}
      </For>
      <For each={props.findings}>
        {(finding) => (
          <Show when={firstWith(finding, 'edit') && finding.evidence.edit}>
            {(edit) => <LaterEdit edit={edit()} recorded={finding.recordedEdit} />}
          </Show>
        )}
      </For>
      <Show when={props.findings.every(({ evidence }) => !evidence.run && !evidence.edit)}>
        <p class="no-run">{words.noRun}</p>
      </Show>
    </div>
  )
}
