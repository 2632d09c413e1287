import { createMemo, createSignal, For, type JSX, Show } from 'solid-js'
import { words as mediaWords } from '../../media/words.ts'
import { type Pair, SIDES } from '../pair.ts'
import { useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'
import type { Row } from './diff-rows.ts'
import { markWords } from './mark-words.ts'
import './diff-view.css'

const CONTEXT_LINES = 3
const LEAST_FOLDED_LINES = 4
const ROWS_AT_ONCE = 500
const LONGEST_LINE = 5000
const SCROLL_PX = 80
const CHANGES = ['removed', 'added']

/** A row, or unchanged rows that are folded away. */
type Entry = Row | Row[]

function fold(rows: Row[]): Entry[] {
  const entries: Entry[] = []
  let far: Row[] = []
  function flush(): void {
    entries.push(...(far.length < LEAST_FOLDED_LINES ? far : [far]))
    far = []
  }
  rows.forEach((row, index) => {
    const around = rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
    if (!around.some(({ changed }) => changed)) return void far.push(row)
    flush()
    entries.push(row)
  })
  flush()
  return entries
}

function shortened(text: string): string {
  const more = text.length - LONGEST_LINE
  return more > 0 ? text.slice(0, LONGEST_LINE) + mediaWords.moreCharacters(more) : text
}

function DiffRow({ lines, changed }: Row): JSX.Element {
  const marked = changed && lines[0] && lines[1] ? markWords(lines[0].text, lines[1].text) : undefined
  return (
    <div class="diff-row" classList={{ changed }}>
      {SIDES.map((side) => (
        <div data-line={lines[side]?.number} data-change={changed && lines[side] ? CHANGES[side] : undefined}>
          {marked?.[side].map((span) => (span.changed ? <mark>{span.text}</mark> : span.text)) ??
            shortened(lines[side]?.text ?? '')}
        </div>
      ))}
    </div>
  )
}

export function DiffView(props: { rows: Row[]; labels: Pair<string> }): JSX.Element {
  let scroller!: HTMLElement
  const [entries, setEntries] = createSignal(fold(props.rows))
  const [limit, setLimit] = createSignal(ROWS_AT_ONCE)
  const shown = createMemo(() => entries().slice(0, limit()))
  const unfold = (rows: Row[]): void =>
    void setEntries((all) => all.flatMap((entry) => (entry === rows ? rows : [entry])))

  function goToChange(by: number): void {
    const starts = scroller.querySelectorAll<HTMLElement>(':not(.changed) + .changed')
    const tops = [...starts].map(({ offsetTop }) => offsetTop - SCROLL_PX)
    const beyond = tops.filter((top) => (top - scroller.scrollTop) * by > 1)
    scroller.scrollTop = beyond.at(by > 0 ? 0 : -1) ?? scroller.scrollTop
  }

  useShortcuts(() => [
    { keys: { p: () => goToChange(-1), n: () => goToChange(1) }, legend: [['P', 'N'], words.legend.change] },
    {
      keys: {
        ArrowUp: () => scroller.scrollBy(0, -SCROLL_PX),
        ArrowDown: () => scroller.scrollBy(0, SCROLL_PX),
      },
    },
  ])

  return (
    <div
      ref={(element) => (scroller = element)}
      class="diff scroller"
      role="document"
      tabIndex={0}
      aria-label={words.changes}
    >
      <div class="diff-labels">
        <For each={SIDES}>{(side) => <h3 class="truncated">{props.labels[side]}</h3>}</For>
      </div>
      <For each={shown()}>
        {(entry) =>
          Array.isArray(entry) ? (
            <button type="button" onClick={() => unfold(entry)}>
              {words.unchangedLines(entry.length)}
            </button>
          ) : (
            <DiffRow {...entry} />
          )
        }
      </For>
      <Show when={entries().length > limit()}>
        <button type="button" onClick={() => setLimit(limit() + ROWS_AT_ONCE)}>
          {words.moreLines}
        </button>
      </Show>
    </div>
  )
}
