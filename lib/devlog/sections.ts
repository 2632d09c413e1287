// An entry's words may come as one text with headings, in English or Japanese.
import type { Sections } from '../../schemas/records.ts'
import { addTo } from '../config/collections.ts'

export const SECTION_NAMES = ['summary', 'craft', 'struggle', 'decided'] as const

const HEADINGS: Record<keyof Sections, string[]> = {
  summary: ['summary', 'changed', 'what changed', '変わったこと', '何が変わったか', '変更'],
  craft: ['craft', 'ingenuity', 'what worked', '工夫', '工夫したこと', 'うまくいったこと'],
  struggle: [
    'struggle',
    'struggles',
    'what was hard',
    'hard parts',
    '苦労',
    '苦労したこと',
    'つまずいたこと',
  ],
  decided: ['decided', 'decisions', 'what was decided', '決めたこと', '決まったこと', '決定'],
}

function sectionOf(line: string): keyof Sections | undefined {
  // A Japanese keyboard gives the hash, the space and the colon in full width.
  const heading = /^ {0,3}#{1,4}(?!#)(.{1,80})$/.exec(line.normalize('NFKC').trimEnd())?.[1]
  const name =
    heading
      ?.replace(/[*_:#]/g, '')
      .trim()
      .toLowerCase() ?? ''
  return SECTION_NAMES.find((section) => HEADINGS[section].includes(name))
}

/** Other headings, and all that a code block holds, stay where they are. Text before any heading is the summary. */
export function splitSections(text: string): Sections {
  const parts = new Map<keyof Sections, string[]>()
  let section: keyof Sections = 'summary'
  let fence: string | undefined
  for (const line of text.split(/\r\n?|\n/)) {
    const marks = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1]
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks
    const next = fence ? undefined : sectionOf(line)
    section = next ?? section
    addTo(parts, section, next ? '' : line)
  }
  const said = [...parts].map(([name, lines]) => [name, lines.join('\n').trim()] as const)
  return Object.fromEntries(said.filter(([, words]) => words))
}
