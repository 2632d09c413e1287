import { existsSync } from 'node:fs'
import { codeOf, messageOf } from '../config/errors.ts'
import { BAD_CONFIG, configPath } from '../config/paths.ts'
import { settingsFor } from '../config/user-config.ts'
import { placeOf } from '../project/place.ts'
import { failure, fine, warning, type Verdict } from './finding.ts'

function describeConfig(cwd: string): Verdict {
  if (!existsSync(configPath())) {
    const detail = `There is no ${configPath()}, so the defaults apply.`
    return process.env.DAILIES_CONFIG ? warning(detail, 'Correct DAILIES_CONFIG, or unset it.') : fine(detail)
  }
  const { keepTranscripts = true, recordChanges = true, issueCommand } = settingsFor(placeOf(cwd))
  const not = (on: unknown): string => (on ? '' : 'not ')
  return fine(
    `By ${configPath()}, this project's transcripts are ${not(keepTranscripts)}kept, its changes are ${not(recordChanges)}recorded, and its issues are ${not(issueCommand)}fetched.`,
  )
}

export function checkConfig(cwd: string): Verdict {
  try {
    return describeConfig(cwd)
  } catch (error) {
    if (codeOf(error) !== BAD_CONFIG) throw error
    return failure(messageOf(error), 'Correct it. docs/configuration.md lists the settings.')
  }
}
