import { existsSync } from 'node:fs'
import { codeOf, messageOf } from '../config/errors.ts'
import { BAD_CONFIG, configPath, settingsFor } from '../config/user-config.ts'
import { placeOf } from '../project/place.ts'
import { failure, fine, type Verdict } from './finding.ts'

export function checkConfig(cwd: string): Verdict {
  if (!existsSync(configPath())) return fine(`There is no ${configPath()}, so the defaults apply.`)
  try {
    const { keepTranscripts = true, recordChanges = true } = settingsFor(placeOf(cwd))
    const not = (on: boolean): string => (on ? '' : 'not ')
    return fine(
      `By ${configPath()}, this project's transcripts are ${not(keepTranscripts)}kept, and its changes are ${not(recordChanges)}recorded.`,
    )
  } catch (error) {
    if (codeOf(error) !== BAD_CONFIG) throw error
    return failure(messageOf(error), 'Correct the file. docs/configuration.md lists the settings.')
  }
}
