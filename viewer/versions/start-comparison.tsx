// Gathers what a file can be compared with, and picks the pair that the person most likely means.
import { createResource, createSignal, type JSX, Show } from 'solid-js'
import type { Candidate } from '../compare/candidate.ts'
import Comparison from '../compare/comparison.tsx'
import { words } from '../compare/words.ts'
import { toast } from '../controls/toast.tsx'
import { sideLabelOf } from '../devlog/sides.ts'
import { lifetime } from '../media/lifetime.ts'
import { filesInOrder, questionAbout } from '../post/post-files.ts'
import { createAnswering } from '../question/answering.ts'
import { discardDraft, draftOn } from '../state/drafts.ts'
import { sendAnswer } from '../state/outbox.ts'
import { holdPosts } from '../state/posts.ts'
import { loadData } from '../watcher/load-data.ts'
import { isExport } from '../watcher/mode.ts'
import { onStale } from '../watcher/socket.ts'
import { comparing, type FileOfPost, markForComparison, setComparing } from './comparing.ts'

/** The first version, and this many on either side of the one in view. */
const NEAR_VERSIONS = 10

function candidateOf({ post, item }: FileOfPost, hasVersions: boolean, openedFrom: string): Candidate {
  if (post.devlog) return { post, item, label: `${sideLabelOf(post, item)}: ${item.name}` }
  const question = questionAbout(post, item)
  const option = question?.options.find(({ items }) => items.includes(item.id))
  const label =
    hasVersions || (item.version?.number ?? 1) > 1 ? `${item.name} v${item.version?.number ?? 1}` : item.name
  if (!question || !option) return { post, item, label }
  const answering = createAnswering(post, question)

  function send(): void {
    if (!answering.changed() || answering.picks().length === 0) return
    sendAnswer(post, question?.id ?? '', [...answering.picks()], draftOn(answering.subject).text.trim())
    discardDraft(answering.subject)
  }

  const pick = {
    question: question.id,
    key: option.key,
    picked: () => answering.picks().includes(option.id),
    toggle: () => answering.toggle(option.id),
    send,
  }
  return {
    post,
    item,
    label: option.label ? `${option.label}: ${label}` : label,
    // Another version may be an option too, but of a question that the person did not come to answer.
    pick: isExport || post.id !== openedFrom ? undefined : pick,
  }
}

async function otherVersions({ post, item }: FileOfPost): Promise<FileOfPost[]> {
  const series =
    item.series && (await loadData(`series/${post.projectId}/${item.series}`).catch(() => undefined))
  const own = item.version?.number ?? 1
  const near = (series ? series.versions : []).filter(
    ({ number, post: holder }, index) =>
      holder !== post.id && (index === 0 || Math.abs(number - own) <= NEAR_VERSIONS),
  )
  const posts = await Promise.all(near.map((version) => loadData(`post/${version.post}`).catch(() => null)))
  return posts.flatMap(
    (found, index) =>
      found?.items
        .filter(({ id }) => id === near[index]?.item)
        .map((other) => ({ post: found, item: other })) ?? [],
  )
}

/** In a question: the file in the same position of another option. */
function rivalOf({ post, item }: FileOfPost): string | undefined {
  const options = questionAbout(post, item)?.options ?? []
  const own = options.find(({ items }) => items.includes(item.id))
  const other = own && options.find((option) => option !== own && option.items.length > 0)
  return other && (other.items[own.items.indexOf(item.id)] ?? other.items[0])
}

/** Whether its post has been removed, or its bytes pruned, since it was loaded. */
async function isLost({ post, item }: FileOfPost): Promise<boolean> {
  const now = await loadData(`post/${post.id}`).catch(() => post)
  return ![...(now?.items ?? []), ...(now?.recorded?.items ?? [])].some(
    ({ id, pruned }) => id === item.id && !pruned,
  )
}

async function gather(
  file: FileOfPost & { against?: FileOfPost },
): Promise<{ candidates: Candidate[]; pair: string[] } | undefined> {
  const { post, item } = file
  const against = file.against && !(await isLost(file.against)) ? file.against : undefined
  const versions = (await otherVersions(file)).filter((other) => !other.item.pruned)
  const earlier = versions.filter((other) => (other.item.version?.number ?? 0) < (item.version?.number ?? 1))
  const siblings = filesInOrder(post).flatMap((own) => (own.pruned ? [] : { post, item: own }))
  const files = [...earlier, ...siblings, ...versions.slice(earlier.length)]
  if (against && !files.some((other) => other.item.id === against.item.id)) files.unshift(against)

  const ids = files.map((other) => other.item.id)
  const sameKind = files.find((other) => other.item !== item && other.item.kind === item.kind)
  const partner =
    against?.item.id ??
    ids.find((id) => id === rivalOf(file)) ??
    earlier.at(-1)?.item.id ??
    sameKind?.item.id ??
    ids.find((id) => id !== item.id)
  if (!partner) return undefined
  const candidates = files.map((other) =>
    candidateOf(other, versions.length > 0 && other.item.series === item.series, post.id),
  )
  return { candidates, pair: ids.filter((id) => id === partner || id === item.id) }
}

function LiveComparison(props: {
  candidates: Candidate[]
  pair: string[]
  onClose: () => void
}): JSX.Element {
  const [candidates, setCandidates] = createSignal(props.candidates)
  /** Item ids, which unlike positions hold when another candidate goes. */
  const [pair, setPair] = createSignal<(string | undefined)[]>(props.pair)
  const positionOf = (side: number): number => candidates().findIndex(({ item }) => item.id === pair()[side])
  const alive = lifetime()

  async function dropIfLost(candidate: Candidate): Promise<void> {
    if (!(await isLost(candidate)) || alive.aborted) return
    if (!pair().includes(candidate.item.id))
      return void setCandidates((all) => all.filter((other) => other !== candidate))
    props.onClose()
    toast(words.lost)
  }

  onStale(() => candidates().forEach((candidate) => void dropIfLost(candidate)))
  return (
    <Comparison
      candidates={candidates()}
      first={positionOf(0)}
      second={positionOf(1)}
      onChoose={(...positions) => setPair(positions.map((position) => candidates()[position]?.item.id))}
      onClose={props.onClose}
    />
  )
}

export default function StartComparison(): JSX.Element {
  const file = comparing()
  if (!file) return undefined
  const close = (): void => setComparing(undefined)
  holdPosts(() => [file.post.id])
  const [gathered] = createResource(async () => {
    const found = await gather(file)
    if (!found) {
      close()
      markForComparison(file)
    }
    return found
  })
  return (
    <Show when={gathered()} keyed>
      {({ candidates, pair }) => <LiveComparison candidates={candidates} pair={pair} onClose={close} />}
    </Show>
  )
}
