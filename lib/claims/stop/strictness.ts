import type { ProjectSettings } from '../../../schemas/config.ts'
import { switchedOn } from '../../config/settings.ts'
import { settingsFor } from '../../config/user-config.ts'
import type { Place } from '../../project/place.ts'

export function strictnessIn(place: Place): NonNullable<ProjectSettings['checkClaims']> {
  const isOn = switchedOn('DAILIES_CLAIMS')
  if (isOn === undefined) return settingsFor(place).checkClaims ?? true
  return process.env.DAILIES_CLAIMS?.trim().toLowerCase() === 'strict' ? 'strict' : isOn
}
