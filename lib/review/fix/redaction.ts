import { envValuesIn } from '../../sessions/redact/env-values.ts'
import { withoutValues } from '../../sessions/redact/marker.ts'
import { redactText } from '../../sessions/redact/text.ts'
import type { Workspace } from '../review.ts'

export type Redact = (text: string, path?: string) => string

export function redactorFor({ root }: Workspace): Redact {
  const values = envValuesIn(root)
  return (text, path) => redactText(withoutValues(text, values), path)
}
