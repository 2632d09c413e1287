import { envValuesIn } from '../../sessions/redact/env-values.ts'
import { withoutSecrets } from '../../sessions/redact/text.ts'
import type { Workspace } from '../review.ts'

export type Redact = (text: string, path?: string) => string

export function redactorFor({ root }: Workspace): Redact {
  const values = envValuesIn(root)
  return (text, path) => withoutSecrets(text, values, path)
}
