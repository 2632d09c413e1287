import { createEffect, createSignal, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../../schemas/site.ts'
import { lifetime } from '../../media/lifetime.ts'
import { readBytes } from '../../media/request.ts'
import { splitLines } from '../../media/text/lines.ts'
import { formatBytes } from '../../text/measures.ts'
import { both, type PairProps } from '../pair.ts'
import { SideBySide } from '../side-by-side.tsx'
import { words } from '../words.ts'
import { diffRows, type TextDiff } from './diff-rows.ts'
import { DiffView } from './diff-view.tsx'
import '../../media/controls.css'

const COMPARED_BYTES = 1024 * 1024

async function linesOf({ url, size }: SiteItem): Promise<string[]> {
  // No range of an empty file can be satisfied.
  if (size === 0) return []
  const bytes = await readBytes(url, COMPARED_BYTES)
  return splitLines(new TextDecoder().decode(bytes, { stream: size > COMPARED_BYTES }), 'source')
}

function Changes(props: PairProps): JSX.Element {
  const [diff, setDiff] = createSignal<TextDiff>()

  createEffect(() => {
    const [{ pair }, wanted] = [props, lifetime()]
    setDiff(undefined)
    Promise.all(both((side) => linesOf(pair[side].item))).then(
      ([before, after]) => wanted.aborted || setDiff(diffRows(before, after)),
      () => wanted.aborted || props.onFailure(pair[1]),
    )
  })

  return (
    <Show when={diff()} keyed>
      {({ rows, added, removed, matched }) => (
        <div class="compare-texts">
          <DiffView rows={rows} labels={both((side) => props.pair[side].label)} />
          <div class="compare-status">
            <p role="status">
              <strong>{added + removed > 0 ? words.lineCounts(added, removed) : words.sameText}</strong>{' '}
              {!matched && words.unmatched}{' '}
              {props.pair.some(({ item }) => item.size > COMPARED_BYTES) &&
                words.comparedStart(formatBytes(COMPARED_BYTES))}
            </p>
          </div>
        </div>
      )}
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
