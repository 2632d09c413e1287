import type { JSX } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { usePost } from '../post/post-context.ts'
import { sendNote } from '../state/outbox.ts'
import { strings } from '../text/strings.ts'
import { Composer } from './composer.tsx'

export function FileComposer(props: { item: SiteItem; onEscape?: () => void }): JSX.Element {
  const { post } = usePost()
  return (
    <Composer
      subject={{ post: post.id, item: props.item.id }}
      label={strings.notes.fileField(props.item.name)}
      placeholder={strings.notes.filePlaceholder}
      sendLabel={strings.notes.sendFileNote(props.item.name)}
      onSend={(text) => sendNote(post, text, props.item.id)}
      onEscape={props.onEscape}
    />
  )
}
