import { envValuesIn } from '../../sessions/redact/env-values.ts'
import { withoutSecrets } from '../../sessions/redact/text.ts'
import type { Workspace } from '../review.ts'

export type Redact = (text: string, path?: string) => string

/** Hunk by hunk and without the signs, behind which a setting or a key would no longer look like one. */
export function redactedPatch(patch: string, path: string, redact: Redact): string {
  const redactHunk = (hunk: string): string => {
    const [header = '', ...lines] = hunk.split('\n')
    const texts = redact(lines.map((line) => line.slice(1)).join('\n'), path).split('\n')
    return [redact(header, path), ...lines.map((line, at) => line.slice(0, 1) + (texts[at] ?? ''))].join('\n')
  }
  return patch
    .split(/\n(?=@@ )/)
    .map((part) => (part.startsWith('@@ ') ? redactHunk(part) : part))
    .join('\n')
}

export function redactorFor({ root }: Workspace): Redact {
  const values = envValuesIn(root)
  return (text, path) => withoutSecrets(text, values, path)
}
