// Credentials as requests carry them.
import { REDACTED } from './marker.ts'
import { isStandIn, looksRandom } from './values.ts'

/** The password runs to the last `@` before the path, since people leave its own unescaped. */
const USER_INFO = /(:\/\/)([^\s/:@"'`<>\\]{0,256})(?::([^\s/"'`<>\\]{1,512}))?@(?=[\w[$%{-])/g
const HEADER =
  /(authorization\\{0,3}["']?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\{0,3}["'`]?(?:bearer|basic|token|bot|apikey) )([\w.~+/=-]{6,})/gi
const BEARER = /(\bBearer |[Aa]uthorization"?: "?)([\w.~+/=-]{16,})/g
const COOKIES = /(\b(?:set-)?cookie: )([^\n"'\\]{1,4096})/gi
const CURL_USER = /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,80}:)([^\s"']{1,256})/g
const XML_PASSWORD = /(<password>)([^\s<]{1,256})(?=<\/)/gi

function redactUserInfo(whole: string, slashes: string, user: string, password: string | undefined): string {
  if (password === undefined) return user.length >= 20 && looksRandom(user) ? `${slashes}${REDACTED}@` : whole
  if (isStandIn(password)) return whole
  return `${slashes}${user.length >= 20 && looksRandom(user) ? REDACTED : user}:${REDACTED}@`
}

export function passwordsInUrls(text: string): string[] {
  return [...text.matchAll(USER_INFO)].flatMap((match) => match[3] ?? [])
}

function secondGroupIf(isSecret: (value: string) => boolean) {
  return (whole: string, lead: string, value: string): string => (isSecret(value) ? lead + REDACTED : whole)
}

const unlessWord = secondGroupIf(
  (value) => !isStandIn(value) && !/^(?:[A-Z_]+|[A-Z]?[a-z]{1,14}\.?)$/.test(value),
)
const ifRandom = secondGroupIf(looksRandom)
const unlessStandIn = secondGroupIf((value) => !isStandIn(value))

export function redactRequests(text: string): string {
  return text
    .replace(USER_INFO, redactUserInfo)
    .replace(HEADER, unlessWord)
    .replace(BEARER, ifRandom)
    .replace(CURL_USER, unlessStandIn)
    .replace(XML_PASSWORD, unlessStandIn)
    .replace(COOKIES, (_, lead: string, pairs: string) => lead + pairs.replace(/(=)([^;\s]+)/g, ifRandom))
}
