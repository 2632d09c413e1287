import { type Component, createComponent, createSignal, type JSX, Show } from 'solid-js'
import { strings } from '../text/strings.ts'
import { toast } from './toast.tsx'

interface OnDemandProps<Given extends object> {
  load: () => Promise<{ default: Component<Given> }>
  /** The part's own props. */
  given?: Given
  onFailure?: () => void
}

/** A part of the page whose script is fetched when it is first shown. Unlike `lazy`, it tries again after a failure. */
export function OnDemand<Given extends object>(props: OnDemandProps<Given>): JSX.Element {
  const [loaded, setLoaded] = createSignal<{ default: Component<Given> }>()
  props.load().then(setLoaded, () => {
    toast(strings.connection.partMissing, { isProblem: true })
    props.onFailure?.()
  })
  return (
    <Show when={loaded()} keyed>
      {({ default: Part }) => createComponent(Part, props.given as Given)}
    </Show>
  )
}
