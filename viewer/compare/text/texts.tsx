import { createEffect, createSignal, type JSX, Show } from 'solid-js'
import { lifetime } from '../../media/lifetime.ts'
import { formatBytes } from '../../text/measures.ts'
import { both, type Pair, type PairProps } from '../pair.ts'
import { SideBySide } from '../side-by-side.tsx'
import { words } from '../words.ts'
import { createLineColours } from './diff-colours.ts'
import { diffRows, type TextDiff } from './diff-rows.ts'
import { DiffView } from './diff-view.tsx'
import { readLines } from './read-lines.ts'

const COMPARED_BYTES = 1024 * 1024

function Changes(props: PairProps): JSX.Element {
  const [diff, setDiff] = createSignal<TextDiff & { lines: Pair<string[]> }>()

  createEffect(() => {
    const [{ pair }, wanted] = [props, lifetime()]
    setDiff(undefined)
    Promise.all(both((side) => readLines(pair[side].item.url, pair[side].item.size, COMPARED_BYTES))).then(
      (lines) => wanted.aborted || setDiff({ ...diffRows(...lines), lines }),
      () => wanted.aborted || props.onFailure(pair[1]),
    )
  })

  return (
    <Show when={diff()} keyed>
      {({ rows, added, removed, matched, lines }) => {
        const colours = both((side) => createLineColours(props.pair[side].item.name, lines[side]))
        return (
          <div class="compare-texts">
            <DiffView rows={rows} colours={colours} labels={both((side) => props.pair[side].label)} />
            <div class="compare-status">
              <p role="status">
                <strong>{added + removed > 0 ? words.lineCounts(added, removed) : words.sameText}</strong>{' '}
                {!matched && words.unmatched}{' '}
                {props.pair.some(({ item }) => item.size > COMPARED_BYTES) &&
                  words.comparedStart(formatBytes(COMPARED_BYTES))}
              </p>
            </div>
          </div>
        )
      }}
    </Show>
  )
}

/** Text, Markdown and HTML: as they are read, or the changes in their source. */
export function Texts(props: PairProps): JSX.Element {
  return (
    <Show when={props.mode === 'difference'} fallback={<SideBySide pair={props.pair} />}>
      <Changes {...props} />
    </Show>
  )
}
