import { createSignal, type JSX } from 'solid-js'
import { strings } from './strings.ts'

const MINUTE_MS = 60_000

const [now, setNow] = createSignal(Date.now())
setInterval(() => setNow(Date.now()), MINUTE_MS / 2)

// Made on first use: starting Intl would hold up the first paint of a fresh feed.
let dayFormat: Intl.DateTimeFormat | undefined

function describe(at: Date): string {
  const minutes = Math.floor((now() - at.getTime()) / MINUTE_MS)
  if (minutes < 1) return strings.time.now
  if (minutes < 60) return strings.time.minutes(minutes)
  if (minutes < 24 * 60) return strings.time.hours(Math.floor(minutes / 60))
  dayFormat ??= new Intl.DateTimeFormat(strings.language, { dateStyle: 'medium' })
  return dayFormat.format(at)
}

export function TimeAgo(props: { at: string }): JSX.Element {
  return (
    <time
      dateTime={props.at}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = new Date(props.at).toLocaleString())}
    >
      {describe(new Date(props.at))}
    </time>
  )
}
