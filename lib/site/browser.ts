import { startDetached, startInBackground } from '../config/background.ts'
import { statePath } from '../config/paths.ts'
import { createFile, removeFile } from '../config/private-files.ts'
import { poll } from '../config/processes.ts'
import { switchedOn } from '../config/settings.ts'
import { runningWatcher, type WatcherNote } from '../config/watcher-note.ts'
import { signInLink } from './address.ts'

/** Undefined where there is no screen to open a browser on. */
function opener(): string[] | undefined {
  const { DAILIES_BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, SSH_CONNECTION } = process.env
  if (DAILIES_BROWSER) return [DAILIES_BROWSER]
  if (WSL_DISTRO_NAME && !SSH_CONNECTION) return ['rundll32.exe', 'url.dll,FileProtocolHandler']
  if (process.platform === 'darwin') return SSH_CONNECTION ? undefined : ['open']
  return DISPLAY || WAYLAND_DISPLAY ? ['xdg-open'] : undefined
}

/** Does not wait for the browser, which may never exit. False when there is none to start. */
export function launchBrowser(url: string): boolean {
  const [program, ...args] = opener() ?? []
  return program !== undefined && startDetached(program, [...args, url]).pid !== undefined
}

/** Called when a tab connects and when a watcher starts, so each opening is followed by at most one more. */
export function allowOpeningAgain(): void {
  removeFile(statePath('browser-opened'))
}

export function claimOpening(): boolean {
  return createFile(statePath('browser-opened'), '')
}

export function mayOpenBrowser(): boolean {
  return !switchedOn('DAILIES_NO_OPEN')
}

/** Opens the page unless a tab is connected, is about to be, or was opened before and has not come yet. */
export function openOnce(watcher: WatcherNote, post: string): boolean {
  if (watcher.tabs > 0 || !opener()) return false
  if (Date.now() < watcher.tabExpectedUntil) {
    startInBackground('open', post)
    return false
  }
  // A tab may have connected since the note was read, and cleared the claim.
  return claimOpening() && !runningWatcher()?.tabs && launchBrowser(signInLink(watcher, post))
}

export async function openUnlessTabReturns(post: string): Promise<void> {
  const settled = (): boolean => {
    const watcher = runningWatcher()
    return !watcher || watcher.tabs > 0 || Date.now() >= watcher.tabExpectedUntil
  }
  const watcher = (await poll(settled, 30_000)) && runningWatcher()
  if (watcher) openOnce(watcher, post)
}
