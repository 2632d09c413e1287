// The one way in which a review takes secrets out of what it sends, shows and keeps.
import { envValuesIn } from '../sessions/redact/env-values.ts'
import { redactExcerpts } from '../sessions/redact/excerpts.ts'
import { withoutSecrets } from '../sessions/redact/text.ts'

/** `path` names the file that the text is from. Any other text may quote secret files. */
export type Redact = (text: string, path?: string) => string

type Folders = { root: string; folder?: string }

export function secretsOf({ root, folder = root }: Folders): string[] {
  const values = [...new Set([root, folder])].flatMap(envValuesIn)
  // The longest first, since replacing a part of one would leave the rest of it.
  return [...new Set(values)].toSorted((a, b) => b.length - a.length)
}

export function redactorFor(folders: Folders): Redact {
  const values = secretsOf(folders)
  return (text, path) => withoutSecrets(path === undefined ? redactExcerpts(text) : text, values, path)
}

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
