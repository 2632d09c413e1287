// Secrets that are known by their own shape. No pattern can start inside a run that it failed on, so each is linear.
import { REDACTED } from './marker.ts'

const SHAPES = [
  /sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{16,}/,
  /sk-[A-Za-z0-9]{20,}[\w-]*/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{24,}/,
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}|gl(?:pat|rt|dt|ptt|oas)-[\w-]{20,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9+/])/,
  /AIza[\w-]{30,60}(?![\w+/-])|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/,
  /(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{9,}/,
  /(?:npm|hf|gsk|r8|sbp|lin_api|ntn|dop_v1|doo_v1|shp(?:at|ss|ca|pa)|nfp|glsa|rubygems)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx)-[A-Za-z0-9]{40,}|pypi-AgE[\w-]{30,}|dapi[0-9a-f]{32}|PMAK-[0-9a-f-]{50,}/,
  /(?:dckr_pat_|sb_secret_|figd_|hv[sb]\.|tskey-[a-z]{3,8}-)[\w-]{24,}|(?:sntry[su]_|ATATT3)[\w+/=-]{40,}/,
  /SG\.[\w-]{20,24}\.[\w-]{30,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}|\d{8,10}:AA[\w-]{33}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
]

/** What may stand before a secret: no part of a word, or else an escape such as `\n`, `%3D` or a terminal's colour. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%[0-9A-F]{2}|\[[\d;]{1,12}m|(?:^|\s)-))`
const TOKEN = new RegExp(`${START}(?:${SHAPES.map(({ source }) => source).join('|')})`, 'g')

/** In each of these, the first group stays and the rest is the secret. */
const AFTER_A_LEAD = [
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  // The sign-in code of a link that Dailies printed.
  /(code=)[0-9a-z]{6,7}-[0-9a-f]{20}\b/g,
  /([?&](?:sig|signature|X-Amz-Signature|X-Goog-Signature)=)[\w%+/=-]{20,}/gi,
]

export function redactTokens(text: string): string {
  return AFTER_A_LEAD.reduce(
    (rest, pattern) => rest.replace(pattern, `$1${REDACTED}`),
    text.replace(TOKEN, REDACTED),
  )
}
