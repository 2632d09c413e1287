import { createEffect, createMemo, createSignal, For, type JSX, onCleanup, Show } from 'solid-js'
import { watchInScroller } from '../../media/scroller.ts'
import { type Pair, type Side, SIDES } from '../pair.ts'
import { useShortcuts } from '../shortcuts.ts'
import { words } from '../words.ts'
import type { LineColours } from './diff-colours.ts'
import { type Entry, hasLine, inOneColumn, layOut, type ShownRow } from './diff-layout.ts'
import { renderLine } from './diff-line.tsx'
import type { Row } from './diff-rows.ts'
import { markWords } from './mark-words.ts'
import '../../media/text/palette.css'
import './diff-view.css'

const SCROLL_PX = 80
const ROW_PX = 20
const CHANGES = ['removed', 'added']

const narrow = matchMedia('(max-width: 700px)')
const [isNarrow, setNarrow] = createSignal(narrow.matches)
narrow.addEventListener('change', ({ matches }) => setNarrow(matches))

export interface LinePlace {
  side: Side
  line: number
}

export interface DiffHandle {
  scroller: HTMLElement
  visible: () => ShownRow[]
  /** The row that is being read. */
  rowInView: () => ShownRow | undefined
  /** Scrolls to the next or previous run of changes, and gives its first row. `null` is before the first row. */
  goToChange: (by: number, from?: ShownRow | null) => ShownRow | undefined
  reveal: (row: ShownRow) => void
}

interface DiffViewProps {
  rows: Row[]
  colours: Pair<LineColours>
  labels?: Pair<string>
  /** It is so anyway where two columns have no room. */
  unified?: boolean
  unfolded?: boolean
  isChosen?: (side: Side, line: number) => boolean
  /** Lines that have something under them. They are never folded or taken off the page. */
  annotated?: LinePlace[]
  under?: (place: LinePlace) => JSX.Element
  ref?: (handle: DiffHandle) => void
}

function DiffRow(props: { row: ShownRow; unified: boolean; view: DiffViewProps }): JSX.Element {
  const { row, unified, view } = props
  const { lines, changed, only } = row
  const marked = changed && lines[0] && lines[1] ? markWords(lines[0].text, lines[1].text) : undefined
  const isChosen = (side: Side): boolean => view.isChosen?.(side, lines[side]?.number ?? 0) ?? false

  function cell(side: Side, numbered: readonly Side[]): JSX.Element {
    const line = lines[side]
    const own = numbered.filter((each) => (only ?? each) === each)
    return (
      <div
        data-change={changed && line ? CHANGES[side] : undefined}
        classList={{ chosen: own.some(isChosen) }}
      >
        {numbered.map((each) => (
          <span
            class="diff-number"
            data-side={each}
            data-line={own.includes(each) ? lines[each]?.number : undefined}
          />
        ))}
        <div>{line && renderLine(line.text, marked?.[side], view.colours[side](line.number))}</div>
      </div>
    )
  }

  return (
    <div class="diff-row" classList={{ changed }}>
      {unified ? cell(only ?? 1, SIDES) : SIDES.map((side) => cell(side, [side]))}
    </div>
  )
}

/** Far from the view it is an empty box of its height. */
function Block(props: {
  entries: Entry[]
  pinned: boolean
  children: (entry: Entry) => JSX.Element
}): JSX.Element {
  const [near, watch] = watchInScroller()
  const [measured, setMeasured] = createSignal<number>()
  const isMounted = createMemo(() => near() || props.pinned)
  let box!: HTMLElement
  createEffect(() => {
    if (!isMounted()) return
    const resizes = new ResizeObserver(([entry]) => setMeasured(entry?.contentRect.height))
    resizes.observe(box)
    onCleanup(() => resizes.disconnect())
  })
  return (
    <div
      ref={(element) => watch((box = element))}
      style={{ height: isMounted() ? undefined : `${measured() ?? props.entries.length * ROW_PX}px` }}
    >
      <Show when={isMounted()}>
        <For each={props.entries}>{props.children}</For>
      </Show>
    </div>
  )
}

export function DiffView(props: DiffViewProps): JSX.Element {
  let scroller!: HTMLElement
  const unified = createMemo(() => Boolean(props.unified) || isNarrow())
  const rows = createMemo((): ShownRow[] => (unified() ? inOneColumn(props.rows) : props.rows))
  const [opened, setOpened] = createSignal(new Set<ShownRow>())
  const annotated = createMemo(() => props.annotated ?? [])
  const placesOn = (row: ShownRow): LinePlace[] =>
    annotated().filter(({ side, line }) => hasLine(row, side, line))
  const noted = createMemo(
    () => new Set(annotated().length > 0 ? rows().filter((row) => placesOn(row).length > 0) : []),
  )
  const layout = createMemo(() => {
    const open = [opened(), noted()]
    const all = Boolean(props.unfolded)
    return layOut(rows(), (row) => all || open.some((set) => set.has(row)))
  })
  const [revealed, setRevealed] = createSignal(layout().visible[0])
  const pinned = createMemo(
    () => new Set([revealed(), ...noted()].map((row) => row && layout().blockOf.get(row))),
  )
  const elements = new WeakMap<ShownRow, HTMLElement>()

  function reveal(row: ShownRow, place: 'nearest' | 'top' = 'nearest'): void {
    setRevealed(row)
    const element = elements.get(row)
    if (place === 'top' && element) scroller.scrollTop = element.offsetTop - SCROLL_PX
    else element?.scrollIntoView({ block: 'nearest' })
  }

  function rowInView(): ShownRow | undefined {
    const top = scroller.scrollTop && scroller.scrollTop + SCROLL_PX + 1
    const endsBelow = (element?: HTMLElement): boolean =>
      Boolean(element?.isConnected && element.offsetTop + element.offsetHeight > top)
    return layout().visible.find((row) => endsBelow(elements.get(row)))
  }

  function goToChange(by: number, from: ShownRow | null | undefined = rowInView()): ShownRow | undefined {
    const { visible } = layout()
    const here = from ? visible.indexOf(from) : -1
    const starts = visible.filter(
      (row, index) => row.changed && !visible[index - 1]?.changed && (index - here) * by > 0,
    )
    const start = starts.at(by > 0 ? 0 : -1)
    if (start) reveal(start, 'top')
    return start
  }

  function renderEntry(entry: Entry): JSX.Element {
    if (Array.isArray(entry))
      return (
        <button type="button" class="diff-fold" onClick={() => setOpened(new Set([...opened(), ...entry]))}>
          {words.unchangedLines(entry.length)}
        </button>
      )
    const sides = (): Side[] =>
      noted().has(entry) ? [...new Set(placesOn(entry).map(({ side }) => side))] : []
    return (
      <div ref={(element) => elements.set(entry, element)}>
        <Show when={unified()} fallback={<DiffRow row={entry} unified={false} view={props} />}>
          <DiffRow row={entry} unified view={props} />
        </Show>
        <For each={sides()}>{(side) => props.under?.({ side, line: entry.lines[side]?.number ?? 0 })}</For>
      </div>
    )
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
      ref={(element) => {
        scroller = element
        props.ref?.({ scroller, visible: () => layout().visible, rowInView, goToChange, reveal })
      }}
      class="diff scroller"
      classList={{ unified: unified() }}
      style={{ '--digits': Math.max(2, String(props.rows.length).length) }}
      role="document"
      tabIndex={0}
      aria-label={words.changes}
    >
      <Show when={props.labels}>
        <div class="diff-labels">
          <For each={SIDES}>{(side) => <h3 class="truncated">{props.labels?.[side]}</h3>}</For>
        </div>
      </Show>
      <For each={[...layout().blocks.keys()]}>
        {(number) => (
          <Block entries={layout().blocks.get(number) ?? []} pinned={pinned().has(number)}>
            {renderEntry}
          </Block>
        )}
      </For>
    </div>
  )
}
