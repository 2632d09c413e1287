import { Index, type JSX } from 'solid-js'
import { Icon } from '../controls/icon.tsx'
import type { Candidate } from './candidate.ts'
import type { Pair, Side } from './pair.ts'
import { useShortcuts } from './shortcuts.ts'
import { words } from './words.ts'

interface ChoosersProps {
  candidates: Candidate[]
  chosen: Pair<number>
  onChoose: (first: number, second: number) => void
}

/** Which candidate is on each side. */
export function Choosers(props: ChoosersProps): JSX.Element {
  const swap = (): void => props.onChoose(props.chosen[1], props.chosen[0])
  const otherThan = (side: Side): number => props.chosen[side ? 0 : 1]

  function choose(side: Side, index: number): void {
    if (index === otherThan(side)) swap()
    else if (side) props.onChoose(otherThan(side), index)
    else props.onChoose(index, otherThan(side))
  }

  function step(side: Side, by: number): void {
    const after = (index: number): number => (index + by + props.candidates.length) % props.candidates.length
    const next = after(props.chosen[side])
    choose(side, next === otherThan(side) ? after(next) : next)
  }

  useShortcuts(() => [
    props.candidates.length > 2 && {
      keys: { '{': () => step(0, -1), '}': () => step(0, 1) },
      legend: [['{', '}'], words.legend.first],
    },
    props.candidates.length > 2 && {
      keys: { '[': () => step(1, -1), ']': () => step(1, 1) },
      legend: [['[', ']'], words.legend.second],
    },
    { keys: { x: swap }, legend: [['X'], words.legend.swap] },
  ])

  const chooser = (side: Side): JSX.Element => (
    <span class="compare-chooser">
      <select
        aria-label={words.sides[side]}
        onChange={({ currentTarget }) => choose(side, currentTarget.selectedIndex)}
      >
        <Index each={props.candidates}>
          {(candidate, index) => <option selected={index === props.chosen[side]}>{candidate().label}</option>}
        </Index>
      </select>
      <Icon name="chevronRight" />
    </span>
  )

  return (
    <div class="compare-choosers">
      {chooser(0)}
      <button type="button" class="icon-button" aria-label={words.swap} title={words.swap} onClick={swap}>
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
          <path d="M3 5.5h10M10.5 3 13 5.5 10.5 8M13 10.5H3M5.5 8 3 10.5 5.5 13" />
        </svg>
      </button>
      {chooser(1)}
    </div>
  )
}
