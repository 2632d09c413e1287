// Hidden lines in what we post, by which a later run knows it. The pull request is the only memory that a kill cannot lose.

type Kind = 'finding' | 'plan' | 'reply'

export function marker(kind: Kind, ...fields: readonly (string | number)[]): string {
  return `<!-- dailies:${kind} ${fields.map((field) => encodeURIComponent(field)).join(' ')} -->`
}

/** The fields of each. One that a person has quoted does not begin its line. */
export function markersIn(body: string, kind: Kind): string[][] {
  const pattern = new RegExp(`^<!-- dailies:${kind} (\\S+(?: \\S+)*?) -->\\r?$`, 'gm')
  return Array.from(body.matchAll(pattern), ([, fields = '']) => fields.split(' '))
}

export function withoutMarkers(text: string): string {
  return text.replace(/(<!-- dailies)(?=:)/g, '$1\u200b')
}
