import { createSignal, type JSX } from 'solid-js'
import { language } from './language.ts'
import { strings } from './strings.ts'

const MINUTE_MS = 60_000

const [now, setNow] = createSignal(Date.now())
setInterval(() => setNow(Date.now()), MINUTE_MS / 2)

// Made on first use: starting Intl would hold up the first paint of a fresh feed.
let dayFormat: Intl.DateTimeFormat | undefined
let agoFormat: Intl.RelativeTimeFormat | undefined

function describe(at: Date): string {
  const minutes = Math.floor((now() - at.getTime()) / MINUTE_MS)
  if (minutes < 1) return strings.now
  if (minutes < 24 * 60) {
    agoFormat ??= new Intl.RelativeTimeFormat(language, { style: 'short' })
    return minutes < 60
      ? agoFormat.format(-minutes, 'minute')
      : agoFormat.format(-Math.floor(minutes / 60), 'hour')
  }
  dayFormat ??= new Intl.DateTimeFormat(language, { dateStyle: 'medium' })
  return dayFormat.format(at)
}

export function TimeAgo(props: { at: string }): JSX.Element {
  return (
    <time
      dateTime={props.at}
      onPointerEnter={({ currentTarget }) =>
        (currentTarget.title = new Date(props.at).toLocaleString(language))
      }
    >
      {describe(new Date(props.at))}
    </time>
  )
}
