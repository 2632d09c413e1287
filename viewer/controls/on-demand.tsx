import { type Component, createSignal, type JSX, Show } from 'solid-js'
import { strings } from '../text/strings.ts'
import { toast } from './toast.tsx'

interface OnDemandProps {
  load: () => Promise<{ default: Component }>
  onFailure: () => void
}

/** A part of the page whose script is fetched when it is first shown. Unlike `lazy`, it tries again after a failure. */
export function OnDemand(props: OnDemandProps): JSX.Element {
  const [loaded, setLoaded] = createSignal<{ default: Component }>()
  props.load().then(setLoaded, () => {
    toast(strings.connection.partMissing, { isProblem: true })
    props.onFailure()
  })
  return (
    <Show when={loaded()} keyed>
      {({ default: Part }) => <Part />}
    </Show>
  )
}
