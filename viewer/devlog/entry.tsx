import { createMemo, createSignal, For, type JSX, Show } from 'solid-js'
import type { Sections } from '../../schemas/records.ts'
import type { SitePost } from '../../schemas/site.ts'
import { Untrusted } from '../authors/untrusted.tsx'
import type { CardProps } from '../feed/look.ts'
import { NoteComposer } from '../notes/note-composer.tsx'
import { Thread } from '../notes/thread.tsx'
import { createPostContext, PostContext } from '../post/post-context.ts'
import { PostFrame } from '../post/post-frame.tsx'
import { Markdown } from '../text/markdown.tsx'
import { isExport } from '../watcher/mode.ts'
import { BeforeAfter } from './before-after.tsx'
import { Day } from './day.tsx'
import { EntryHeader } from './entry-header.tsx'
import { Corrections, Retracted } from './revisions.tsx'
import { Sources } from './sources.tsx'
import { words } from './words.ts'
import './entry.css'

const RECORDED: PropertyKey[] = ['title', 'issue', 'devlog', 'items']
const AFTER_FILES: (keyof Sections)[] = ['craft', 'struggle', 'decided']

function Story(props: { entry: SitePost }): JSX.Element {
  const { entry } = props
  const text = (name: keyof Sections): string | undefined => entry.devlog?.sections[name]
  // Other changes to the entry must not load its files again.
  const files = createMemo(() =>
    [entry.devlog?.before, entry.devlog?.after, entry.items.map(({ id }) => id)].join('/'),
  )
  return (
    <>
      <Show when={text('summary')}>
        {(summary) => (
          <div class="entry-summary" role="group" aria-label={words.sections.summary}>
            <Markdown source={summary()} />
          </div>
        )}
      </Show>
      <Show when={entry.note}>{(note) => <Markdown source={note()} />}</Show>
      <Show when={files()} keyed>
        {(_files) => <BeforeAfter />}
      </Show>
      <For each={AFTER_FILES.filter(text)}>
        {(name) => (
          <div role="group" aria-label={words.sections[name]}>
            <h4>{words.sections[name]}</h4>
            <Markdown source={text(name) ?? ''} />
          </div>
        )}
      </For>
      <Sources entry={entry} />
    </>
  )
}

export function Entry(props: CardProps): JSX.Element {
  const { post, eager } = props
  const [showsFirst, setShowsFirst] = createSignal(false)
  // One live object in either state. Unlike `mergeProps`, it lets an issue that was added later be absent.
  const entry = new Proxy(post, {
    get: (now, name) =>
      Reflect.get(RECORDED.includes(name) && showsFirst() ? (now.recorded ?? now) : now, name) as unknown,
  })

  return (
    <div class="entry">
      <Day entry={post.id} above={props.above} />
      <PostContext.Provider value={createPostContext(entry, eager)}>
        <PostFrame post={entry}>
          <EntryHeader entry={entry} />
          <Show when={post.untrusted}>
            <Untrusted author={post.author} />
          </Show>
          <Show
            when={!post.retraction}
            fallback={post.retraction && <Retracted retraction={post.retraction} />}
          >
            <Show when={post.corrections}>
              <Corrections
                entry={post}
                showsFirst={showsFirst()}
                onToggle={() => setShowsFirst(!showsFirst())}
              />
            </Show>
            <Story entry={entry} />
            <Thread />
            <Show when={!isExport}>
              <div class="post-notes">
                <NoteComposer placeholder={words.notePlaceholder} />
              </div>
            </Show>
          </Show>
        </PostFrame>
      </PostContext.Provider>
    </div>
  )
}
