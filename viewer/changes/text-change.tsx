import { createMemo, For, type JSX, onCleanup, Show } from 'solid-js'
import { LIMITS } from '../../schemas/limits.ts'
import type { SitePost } from '../../schemas/site.ts'
import { both, type Pair, type Side, SIDES } from '../compare/pair.ts'
import { createLineColours } from '../compare/text/diff-colours.ts'
import type { Row, TextDiff } from '../compare/text/diff-rows.ts'
import { type DiffHandle, DiffView, type LinePlace } from '../compare/text/diff-view.tsx'
import { words as compareWords } from '../compare/words.ts'
import { editDraft } from '../state/drafts.ts'
import { SIDE_NAMES } from './describe.ts'
import { draftLines, EditComposer, EditThreads, type Lines, notedLines } from './edit-notes.tsx'
import { createLineChoice, type LineChoice } from './line-choice.ts'
import { prefers } from './preferences.ts'

/** The note is synced and the edit is not, so it takes along no more than says which code it means. */
const QUOTED_LINES = 20

export interface TextControls extends LineChoice {
  /** Gives the draft the chosen lines, and its post. Undefined when none is chosen. */
  startNote: () => SitePost | undefined
  /** Where the person is, in the file as it became. */
  lineAfter: () => number | undefined
}

interface TextChangeProps {
  path: string
  /** Undefined for a side that is not known. */
  lines: Pair<string[] | undefined>
  /** There when both are known. */
  diff?: TextDiff
  /** For each side, the post that holds the notes on it. */
  posts: Pair<SitePost>
  takesNotes: boolean
  /** What changed, when the lines do not show it. */
  unseenChange?: string
  ref: (controls: TextControls | undefined) => void
  onNote: () => void
  onLeaveField: (post: SitePost) => void
}

/** With one side unknown nothing can be called a change, so the other is shown as it is. */
function plainRows([before, after]: TextChangeProps['lines']): Row[] {
  return (after ?? before ?? []).map((text, index) => {
    const line = { text, number: index + 1 }
    return { lines: after ? [undefined, line] : [line, undefined], changed: false, only: after ? 1 : 0 }
  })
}

export function TextChange(props: TextChangeProps): JSX.Element {
  const { lines, diff, posts } = props
  const rows = diff?.rows ?? plainRows(lines)
  const colours = both((side) => createLineColours(props.path, lines[side] ?? []))
  let handle: DiffHandle | undefined
  const choosing = createLineChoice(() => handle, props.onNote)
  const isOn =
    (side: Side) =>
    (noted: Lines | undefined): noted is Lines =>
      noted?.side === SIDE_NAMES[side]

  const annotated = createMemo(
    () =>
      SIDES.flatMap((side) =>
        [...notedLines(posts[side]), draftLines(posts[side])]
          .filter(isOn(side))
          .map(({ to }) => ({ side, line: to })),
      ),
    [],
    { equals: (was, now) => JSON.stringify(was) === JSON.stringify(now) },
  )
  const drafted = both((side) => createMemo(() => [draftLines(posts[side])].find(isOn(side))))

  function isChosen(side: Side, line: number): boolean {
    const choice = choosing.choice()
    const { from = 0, to = 0 } = drafted[side]() ?? {}
    if (!choice) return line > 0 && from <= line && line <= to
    return choice.side === side && (line - choice.start) * (line - choice.line) <= 0
  }

  function startNote(): SitePost | undefined {
    const choice = choosing.choice()
    if (!choice || !props.takesNotes) return undefined
    const [from, to] = [Math.min(choice.start, choice.line), Math.max(choice.start, choice.line)]
    const quoted = lines[choice.side]?.slice(from - 1, Math.min(to, from - 1 + QUOTED_LINES)) ?? []
    const quote = quoted.join('\n').slice(0, LIMITS.lineLength)
    const post = posts[choice.side]
    editDraft(
      { post: post.id },
      { anchor: { type: 'lines', side: SIDE_NAMES[choice.side], from, to, quote } },
    )
    return post
  }

  function lineAfter(): number | undefined {
    const choice = choosing.choice()
    if (choice?.side === 1) return choice.line
    const at = rows.findIndex((row) => (choice ? row.lines[0]?.number === choice.line : row.changed))
    return at < 0
      ? undefined
      : (rows.slice(at).find((row) => row.lines[1])?.lines[1]?.number ?? lines[1]?.length)
  }

  function under({ side, line }: LinePlace): JSX.Element {
    const holds = (noted: Lines | undefined): boolean => isOn(side)(noted) && noted.to === line
    return (
      <div class="line-notes" data-side={side}>
        <EditThreads post={posts[side]} holds={holds} />
        <EditComposer post={posts[side]} holds={holds} onLeave={() => props.onLeaveField(posts[side])} />
      </div>
    )
  }

  const remarks = [diff?.matched === false && compareWords.unmatched, props.unseenChange]
  props.ref({ ...choosing, startNote, lineAfter })
  onCleanup(() => props.ref(undefined))

  return (
    <div class="text-change" classList={{ 'takes-notes': props.takesNotes }} onPointerDown={choosing.press}>
      <For each={remarks.filter(Boolean)}>{(remark) => <p class="edit-explanation">{remark}</p>}</For>
      <Show when={rows.length > 0}>
        <DiffView
          ref={(given) => (handle = given)}
          rows={rows}
          colours={colours}
          unified={!prefers('split') || lines.some((side) => !side?.length)}
          unfolded={!diff}
          isChosen={isChosen}
          annotated={annotated()}
          under={under}
        />
      </Show>
    </div>
  )
}
