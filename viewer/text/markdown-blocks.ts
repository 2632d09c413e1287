export type Block = { kind: 'heading' | 'paragraph' | 'bullets' | 'code'; lines: string[] }

export type Span =
  | { kind: 'plain' | 'bold' | 'code'; text: string }
  | { kind: 'link'; text: string; url: string }

const HEADING = /^#{1,6}\s+/
const FENCE = /^\s*```[^`]*$/
const BULLET = /^\s*[-*+]\s+/
const INLINE =
  /`(?<code>[^`]+)`|\*\*(?<bold>.+?)\*\*|\[(?<label>[^[\]]+)\]\((?<target>https?:\/\/[^\s()]+)\)|(?<bare>https?:\/\/[^\s<>、。（）「」]*[^\s<>、。（）「」.,;:!?)'"])/g

export function parseBlocks(source: string): Block[] {
  const blocks: Block[] = []
  let open: Block | undefined
  for (const line of source.split(/\r?\n/)) {
    if (FENCE.test(line)) {
      if (open?.kind === 'code') open = undefined
      else blocks.push((open = { kind: 'code', lines: [] }))
      continue
    }
    if (open?.kind === 'code') {
      open.lines.push(line)
      continue
    }
    if (!line.trim()) {
      open = undefined
      continue
    }
    const kind = HEADING.test(line) ? 'heading' : BULLET.test(line) ? 'bullets' : 'paragraph'
    if (open?.kind === 'bullets' && kind === 'paragraph' && /^\s/.test(line)) {
      open.lines.push(`${open.lines.pop()} ${line.trim()}`)
      continue
    }
    if (open?.kind !== kind || kind === 'heading') blocks.push((open = { kind, lines: [] }))
    open.lines.push(line.replace(kind === 'heading' ? HEADING : BULLET, ''))
  }
  return blocks
}

/** Only http(s) addresses become links. Whatever is not recognised stays as it was typed. */
export function parseSpans(text: string): Span[] {
  const spans: Span[] = []
  let end = 0
  for (const match of text.matchAll(INLINE)) {
    const { code, bold, label, target, bare } = match.groups ?? {}
    const url = target ?? bare
    spans.push({ kind: 'plain', text: text.slice(end, match.index) })
    if (url) spans.push({ kind: 'link', text: label ?? url, url })
    else if (code) spans.push({ kind: 'code', text: code })
    else if (bold) spans.push({ kind: 'bold', text: bold })
    end = match.index + match[0].length
  }
  return [...spans, { kind: 'plain', text: text.slice(end) }]
}
