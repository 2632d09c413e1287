// Commit subjects and requests are orders: "Add a dash". Told aloud, they need another form of the verb.
const REGULAR = `add address adjust align allow animate apply avoid block bump cache call change check clamp clarify clean clear close
  collapse convert copy correct count cover craft create darken debounce decode define delete deprecate describe detect disable
  document drop enable encode enforce ensure escape expand explain export expose extend extract fade fetch filter finish fix
  format generate guard handle ignore implement import improve include increase inline install introduce investigate limit
  list load lock log lower mark measure merge migrate move normalize open optimize parse pass pin polish port prefer prevent print
  raise record reduce refactor refresh refuse reject release remove rename render reorder repair replace report require
  resize resolve restore retry return reuse revert review rework save scale shorten show simplify skip slow soften sort start
  stop store support swap switch sync test tidy tighten track trim tune turn tweak update upgrade use validate verify warn widen wire wrap`

export const IRREGULAR_PAST: Readonly<Record<string, string>> = {
  bring: 'brought',
  build: 'built',
  choose: 'chose',
  cut: 'cut',
  draw: 'drew',
  find: 'found',
  give: 'gave',
  hide: 'hid',
  keep: 'kept',
  let: 'let',
  make: 'made',
  put: 'put',
  read: 'read',
  rebuild: 'rebuilt',
  reset: 'reset',
  rewrite: 'rewrote',
  run: 'ran',
  say: 'said',
  send: 'sent',
  set: 'set',
  speed: 'sped',
  split: 'split',
  take: 'took',
  teach: 'taught',
  write: 'wrote',
}

const VERBS = new Set([...REGULAR.split(/\s+/), ...Object.keys(IRREGULAR_PAST)])
const PAST_FORMS = new Set(
  Object.entries(IRREGULAR_PAST).flatMap(([verb, past]) => (verb === past ? [] : [past])),
)

/** Many of those verbs are nouns too: "Save menu is done" is no order. */
const HAS_ANOTHER_VERB =
  /^\w+ (?:(?:of|for|in)\b|(?:(?!the |an? )\w+ ){0,2}(?:is|are|was|were|has|have|now|no longer)\b)/i

/** These begin a name as often: "Support page", "Load time fell". In doubt, the words stay as they were written. */
const OFTEN_A_NOUN =
  /^(?:address|block|build|cache|change|check|copy|count|cover|document|export|fade|fetch|filter|format|guard|import|install|limit|list|load|lock|log|merge|pass|pin|port|print|record|release|render|report|return|review|run|save|scale|sort|speed|start|store|support|switch|sync|test|track|turn|update|upgrade) (?!(?:the|an?|its|our|your|their|all|each|every|it|them|up|off|out|only|that|this)\b)/i

function firstWord(text: string): string {
  return /^[a-z]+(?= \S)/i.exec(text)?.[0].toLowerCase() ?? ''
}

export function isOrder(text: string): boolean {
  return VERBS.has(firstWord(text)) && !HAS_ANOTHER_VERB.test(text) && !OFTEN_A_NOUN.test(text)
}

/** As in "Added a dash". */
export function lacksSubject(text: string): boolean {
  const word = firstWord(text)
  const stems = [word.slice(0, -2), word.slice(0, -1), word.slice(0, -3), `${word.slice(0, -3)}y`]
  const isPast = PAST_FORMS.has(word) || (word.endsWith('ed') && stems.some((stem) => VERBS.has(stem)))
  return isPast && !HAS_ANOTHER_VERB.test(text)
}

/** "Fix the jump and add a dash" gives "fixes the jump and adds a dash". */
export function asStatement(order: string): string {
  return order.replace(/(?<=^|, and |, then | and (?=\w+ (?:the|an?|its) ))[a-z]+/gi, (word) => {
    const verb = word.toLowerCase()
    if (!VERBS.has(verb)) return word
    return /(?:s|x|sh|ch)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<![aeiou])y$/, 'ie')}s`
  })
}
