import { storePath } from '../config/paths.ts'
import { NEVER_PROMPT, usersGitEnv } from '../store/repository.ts'
import { isLocalUrl, withoutCredentials } from '../config/git-urls.ts'
import { callGit } from '../store/call-git.ts'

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
