import { statePath } from '../../config/paths.ts'
import { readText } from '../../config/private-files.ts'
import { REDACTED, withoutValues } from './marker.ts'
import { redactPairs } from './pairs.ts'
import { redactPrivateKeys } from './private-keys.ts'
import { redactRequests } from './requests.ts'
import { redactSettings, type Syntax } from './settings.ts'
import { redactTokens } from './tokens.ts'

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|c|h|cc|cpp|lua|dart|s?css|vue|svelte)$/i
const SETTINGS = /\.(?:ya?ml|ini|cfg|conf|cnf|properties)$/i

/** The token is made on first use, which may be while this process runs. */
const LOOK_AGAIN_MS = 1000
let known: { token: string | undefined; at: number } | undefined

function ownToken(): string | undefined {
  if (!known || Date.now() - known.at > LOOK_AGAIN_MS)
    known = { token: readText(statePath('token'))?.trim(), at: Date.now() }
  return known.token
}

function syntaxOf(path = ''): Syntax {
  return CODE.test(path) ? 'code' : SETTINGS.test(path) ? 'settings' : 'unknown'
}

/** Keeps the number of lines. `path` names the file that the text is, if it is one. */
export function redactText(text: string, path?: string): string {
  const token = ownToken()
  const withoutOurs = token ? text.replaceAll(token, REDACTED) : text
  const withoutShapes = redactRequests(redactTokens(redactPrivateKeys(withoutOurs)))
  return redactSettings(redactPairs(withoutShapes), syntaxOf(path))
}

/** `values`, such as those in a project's `.env` files, are secrets that no pattern would find. */
export function withoutSecrets(text: string, values: readonly string[], path?: string): string {
  return redactText(withoutValues(text, values), path)
}
