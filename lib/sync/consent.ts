// A sandboxed command may write the store, and so its git config, which can name any URL or program. Background
// sync runs outside the sandbox, so it runs only on a config that the user has synced with by hand.
import { crypto, nameFor } from '../config/digest.ts'
import { tolerating } from '../config/errors.ts'
import { dataHome, userConfigPath } from '../config/paths.ts'
import { readText, replaceFile } from '../config/private-files.ts'
import { inSandbox } from '../config/settings.ts'

const consentPath = (): string => userConfigPath('synced-stores', nameFor(dataHome()))
const digestOf = (config: string): string => crypto().hash('sha256', config)

export function hasConsent(config: string): boolean {
  return readText(consentPath()) === digestOf(config)
}

export function noteConsent(config: string): void {
  if (!inSandbox() && !hasConsent(config))
    tolerating(['EROFS', 'EACCES', 'ENOENT'], () => replaceFile(consentPath(), digestOf(config)))
}
