import { createSignal } from 'solid-js'
import { toast } from '../controls/toast.tsx'
import { createStoredMap } from '../state/stored-map.ts'
import { strings } from '../text/strings.ts'
import { onWatcherMessage } from '../watcher/socket.ts'

const preferences = createStoredMap<boolean>('notifications')
// Browsers have neither on plain http from another machine.
const isPossible = 'Notification' in window && 'locks' in navigator
const [permission, setPermission] = createSignal(isPossible ? Notification.permission : 'denied')

export function notifies(): boolean {
  return Boolean(preferences.get('wanted')) && permission() === 'granted'
}

export async function toggleNotifications(): Promise<void> {
  const words = strings.notifications
  if (!isPossible) return toast(words.unavailable, { isProblem: true })
  const wanted = !notifies()
  if (wanted && setPermission(await Notification.requestPermission()) !== 'granted')
    return toast(words.blocked, { isProblem: true })
  preferences.set('wanted', wanted || undefined)
  toast(wanted ? words.on : words.off)
}

export function followNews(): void {
  onWatcherMessage((message) => {
    if (message.type !== 'post' || !isPossible || !preferences.get('wanted')) return
    // Another tab may have been given the permission, or the person may have taken it back.
    if (setPermission(Notification.permission) === 'granted')
      import('./announce.ts').then(({ announce }) => announce(message.post)).catch(console.warn)
  })
}
