// A Markdown message as the sentences that its author says in their own voice.

export interface Sentence {
  /** Exactly as the message has it, less the mark of a list item or a heading. */
  text: string
  ticked: boolean
  /** The line that introduces its list or table. */
  leadIn: string
  /** It stands under a heading of things to do, or of how things were. */
  planned: boolean
}

/** Longer ones are data rather than speech. The limit also keeps the patterns that read a sentence quick. */
const MAX_SENTENCE = 700
const FENCE = /^\s{0,12}(`{3,}|~{3,})/
const MARK = /^\s*(?:(#{1,6})\s+|([-*+•]|\d{1,3}[.)])\s+(?:\[([ xX✓])\]\s+)?)?/
const BOLD_LINE = /^\*\*[^*]+\*\*:?$/
const SENTENCE_END = /`[^`]{0,300}`|(?<!\b(?:e\.g|i\.e|vs|etc|incl)|\/\.\.)[.!?][*_)"”]{0,3}(?=\s)|[。！？]/g
const PLAN =
  /\b(?:plan|next steps?|to-?dos?|criteria|definition of done|done when|expected|goals?|requirements?|checklist|remaining (?:work|steps|tasks)|(?:how|steps) to|works? (?:like this|as follows)|how it works|to (?:verify|test|reproduce|confirm|do)|before (?:merging|committing|the fix|my change|you)|(?:verification|testing|manual) steps|recommendations?|options|alternatives|examples?|should|must|will|would|(?:i|we)'ll|let me|need to|make sure|ensure|if|when|once)\b|^\W*(?:before|previously|baseline)\b|予定|手順|計画|条件/i
const DONE = /\b(?:complete[d]?|implemented|done(?! when)|finished|results?|summary|status|executed)\b/i

function isPlan(heading: string): boolean {
  const ending =
    heading
      .slice(-200)
      .split(/[.!?]\s/)
      .at(-1) ?? ''
  return ending !== '' && PLAN.test(ending) && !DONE.test(ending)
}

function split(line: string): string[] {
  if (line.startsWith('|')) return [line]
  const sentences: string[] = []
  let start = 0
  for (const { 0: mark, index } of line.matchAll(SENTENCE_END)) {
    if (mark.startsWith('`')) continue
    sentences.push(line.slice(start, index + mark.length).trim())
    start = index + mark.length
  }
  return [...sentences, line.slice(start).trim()]
}

export function* sentencesOf(message: string): Generator<Sentence> {
  let fence: string | undefined
  let planLevel: number | undefined
  let lead = ''
  let isLeadPlan: boolean | undefined
  for (const line of message.split('\n')) {
    const fenceMark = FENCE.exec(line)?.[1]
    if (fenceMark) {
      fence = fence === undefined ? fenceMark : fenceMark.startsWith(fence) ? undefined : fence
      continue
    }
    const [mark = '', hashes, bullet, box] = MARK.exec(line) ?? []
    const body = line.slice(mark.length).trimEnd()
    const ticked = box !== undefined && box !== ' '
    // A summary or a drafted pull request is often fenced, and its ticks are still the author's word.
    const isCode = fence !== undefined && !ticked && !body.startsWith('✅')
    if (body === '' || box === ' ' || body.startsWith('>') || isCode) continue

    if (hashes && hashes.length <= (planLevel ?? 6)) planLevel = isPlan(body) ? hashes.length : undefined
    const isItem = bullet !== undefined || /^(?:\||✅|✓|✔|`)/.test(body)
    if (isItem) isLeadPlan ??= isPlan(lead)
    const planned = !ticked && (planLevel !== undefined || (isItem && isLeadPlan === true))
    const sentences = split(body).filter((text) => text !== '' && text.length <= MAX_SENTENCE)
    for (const text of sentences) yield { text, ticked, planned, leadIn: isItem ? lead : '' }

    if (isItem) continue
    const introduces = hashes !== undefined || BOLD_LINE.test(body) || /[:：]\*{0,2}$/.test(body)
    const text = introduces || body.length < 30 ? (sentences.at(-1) ?? '') : ''
    lead = text
    isLeadPlan = undefined
  }
}
