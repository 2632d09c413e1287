import { UserError } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { NEVER_PROMPT, usersGitEnv } from '../store/repository.ts'
import { displayUrl, isLocalUrl, withoutCredentials } from '../config/git-urls.ts'
import { callGit } from '../store/call-git.ts'
import type { Remote } from './remotes.ts'
import { stateOf, updateState } from './state.ts'

const CHECK_EVERY_MS = 6 * 3_600_000

/** Settings that say how to reach a host, and nothing about who is asking. */
const ROUTE_SETTINGS = /^http\.(?:proxy|sslverify|sslcainfo|sslcapath|sslbackend|version|curloptresolve)\n/
const ROUTE_VARIABLES =
  /^(?:PATH|\w+_proxy|GIT_SSL_(?:CAINFO|CAPATH|NO_VERIFY)|SSL_CERT_\w+|CURL_CA_BUNDLE)$/i

/** Where a stranger would read it. A host serves a public repository over HTTPS, whichever way we reach it. */
export function anonymousUrlOf(url: string): string | undefined {
  if (isLocalUrl(url)) return undefined
  if (/^(?:https?|git):\/\//i.test(url)) return withoutCredentials(url)
  const [, host, path] =
    /^(?:git\+)?ssh:\/\/(?:[^/]*@)?([^/:]+)(?::22)?\/(.+)/i.exec(url) ??
    /^(?:[^/]*@)?([^/:]+):(?![/:~])(.+)/.exec(url) ??
    []
  // An alias in the user's ssh config has no dot, and is no name on the web.
  return host?.includes('.') && /[a-z]/i.test(host) ? `https://${host}/${path}` : undefined
}

/** Asks as a stranger would: with no credential helper, header, cookie, certificate or .netrc. */
export async function isPublic(typed: string): Promise<boolean> {
  // The user's settings may send one URL to another.
  const url = anonymousUrlOf(
    (await callGit(['ls-remote', '--get-url', '--', typed], {})).output.trim() || typed,
  )
  if (!url) return false
  const settings = (await callGit(['config', '-z', '--get-urlmatch', 'http', url], {})).output.split('\0')
  const route = settings
    .filter((one) => ROUTE_SETTINGS.test(one))
    .flatMap((one) => ['-c', one.replace('\n', '=')])
  const env = {
    ...Object.fromEntries(Object.entries(usersGitEnv()).filter(([name]) => ROUTE_VARIABLES.test(name))),
    ...NEVER_PROMPT,
    HOME: '/dev/null',
    GIT_DIR: storePath('none'),
    GIT_CONFIG_NOSYSTEM: '1',
  }
  return (await callGit([...route, 'ls-remote', '--', url, 'HEAD'], { env })).ok
}

/** A repository can be made public later. One that was set before this was noted is taken as it is first found. */
export async function refuseIfMadePublic(remote: Remote): Promise<void> {
  const known = stateOf(remote)?.privacy
  if (known && (known.mayBePublic || Math.abs(Date.now() - known.at) < CHECK_EVERY_MS)) return
  const isReadable = await isPublic(remote.url)
  if (known && isReadable)
    throw new UserError(
      'public-remote',
      `${displayUrl(remote.url)} can now be read without credentials, so nothing more is sent. Make it private, or set it again with --allow-public.`,
    )
  updateState(remote, { privacy: { at: Date.now(), mayBePublic: isReadable } })
}
