import { type JSX, Show } from 'solid-js'
import { timeOf } from '../../schemas/ids.ts'
import { language } from '../text/language.ts'

const dayFormat = new Intl.DateTimeFormat(language, { dateStyle: 'medium' })
const weekdayFormat = new Intl.DateTimeFormat(language, { weekday: 'long' })

const dayOf = (id: string): string => dayFormat.format(timeOf(id))

/** The local date, beside the first entry of each day. */
export function Day(props: { entry: string; above?: string }): JSX.Element {
  return (
    <Show when={!props.above || dayOf(props.above) !== dayOf(props.entry)}>
      <h2 class="entry-day">
        {dayOf(props.entry)} <span>{weekdayFormat.format(timeOf(props.entry))}</span>
      </h2>
    </Show>
  )
}
