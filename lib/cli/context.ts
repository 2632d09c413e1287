import { timeOf } from '../../schemas/ids.ts'
import { print, printJson } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { ago } from '../config/times.ts'
import { runningWatcher } from '../config/watcher-note.ts'
import { cachedCopy } from '../feed/copies.ts'
import { ALL_POSTS, postsInLane } from '../feed/filing.ts'
import { newestThreads, openFeed } from '../feed/queries.ts'
import { readSelection, type Selection } from '../feed/selection.ts'
import { feedbackOf, isFeedback, isPruned, openQuestions, readThreads, type Thread } from '../feed/thread.ts'
import { noteRead } from '../handoff/offers.ts'
import { describeOption, describePost, feedbackDescriber, indented } from '../handoff/wording.ts'
import { namesOfLane } from '../project/former-names.ts'
import { placeOf } from '../project/place.ts'
import { expectedAddress, pageUrl } from '../site/address.ts'
import type { Arguments } from './arguments.ts'
import { postJson } from './json-views.ts'
import { currentSession } from '../config/settings.ts'
import { holderOf } from '../handoff/sessions.ts'
import { layOutPictures } from '../feed/pictures.ts'

async function threadInView(): Promise<{ thread?: Thread; selection?: Selection }> {
  const here = placeOf(process.cwd())
  const index = await openFeed(here.projectId)
  const selection = readSelection(here.projectId)
  const [selected] = selection ? readThreads(index, [selection.post]) : []
  if (selected) return { thread: selected, selection }
  return {
    thread:
      newestThreads([index], namesOfLane(here).map(postsInLane), 1)[0] ??
      newestThreads([index], ALL_POSTS, 1)[0],
  }
}

function describe(
  thread: Thread,
  paths: readonly (string | undefined)[],
  selection: Selection | undefined,
): string {
  const { post, responses } = thread
  const which = selection
    ? `Selected ${ago(Date.parse(selection.at))}`
    : 'Nothing is selected. The newest post'
  const files = post.items.map(({ id, name, source }, index) => {
    const mark = id === selection?.item ? ' (selected)' : ''
    return `  ${index + 1}. ${oneLine(source ?? name, 200)}${mark}, as shown: ${indented(paths[index] ?? 'no longer kept')}`
  })
  const open = openQuestions(thread).map(
    ({ text, options }) =>
      `Open question: ${oneLine(text, 300)} ${options.map((option) => describeOption(post, option)).join(', ')}`,
  )
  const describeFeedback = feedbackDescriber(thread)
  const said = responses.flatMap((record) => {
    if (record.kind === 'reply') return [`- Agent's reply: ${indented(record.text)}`]
    return (isFeedback(record) && describeFeedback(record)) || []
  })
  const session = currentSession()
  const whose = session && post.session && holderOf(post.session) !== session ? ' by another session' : ''
  const note = post.text ? [`  ${indented(post.text)}`] : []
  return [
    `${which}: ${describePost(post)}, shown ${ago(timeOf(post.id))} in ${oneLine(post.lane)}${whose}`,
    ...note,
    ...files,
    ...open,
    ...said,
  ].join('\n')
}

export async function run(args: Arguments): Promise<void> {
  const { thread, selection } = await threadInView()
  const paths: (string | undefined)[] = []
  if (thread) {
    await layOutPictures(thread, feedbackOf(thread))
    noteRead(feedbackOf(thread))
    for (const item of thread.post.items)
      paths.push(isPruned(thread, item) ? undefined : await cachedCopy(thread.tree, item))
  }
  if (!args.has('json'))
    return print(thread ? describe(thread, paths, selection) : 'Nothing has been shown in this project.')

  const watcher = runningWatcher()
  const post = thread && postJson(thread)
  printJson({
    post: post
      ? { ...post, items: post.items.map((item, index) => ({ ...item, path: paths[index] })) }
      : null,
    selected: selection !== undefined,
    selection: selection ?? null,
    url: pageUrl(watcher ?? expectedAddress()),
    running: watcher !== undefined,
    viewers: watcher?.tabs ?? 0,
  })
}
