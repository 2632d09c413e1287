// Whether a sentence asserts something of the present, as against wishing, asking, supposing or recalling it.

/** These reach to the end of their sentence. */
const SUPPOSING =
  /\b(?:if|unless|once|when|whenever|whether|until|assuming|suppose|provided|according to|as long as|let me|let's|i'll|we'll|please|going to|todo|previously(?![ -](?:fail|broken))|earlier|originally|initially|at first|before (?:my|the|this|our|these|that|i)|on (?:main|master)|(?:in|on) ci|(?:on|at|with) the (?:previous|parent|old|base|original) \w+|(?:with|on|under) (?:go|node|python|ruby|java) v?\d\S*|take back|retract|(?:criteri(?:a|on)|definition of done|goals?|objective|requirements?)(?= :))\b/

/** These reach to the end of their clause. */
const UNASSERTED =
  /\b(?:will|won't|would|should|shall|must|may|might|could|can|can't|cannot|couldn't|needs?|wants?|ensures?|ensuring|sure|verify|verifying|confirm|confirming|checking|check that|check the|see|expects?|expected|expecting|hopefully|probably|likely|presumably|think|believe|assume[ds]?|make|making|get|getting|keep|keeping|requires?|requiring|why|how|says?|said|claims?|claimed|mentioned|told|not|never|nor|didn't|don't|doesn't|haven't|hasn't|isn't|goal|try|trying|wait|waiting|without|despite|even|wrongly|incorrectly|falsely|e\.g|prints?|run(?! \S+ (?:shows|confirms)))\b/

/** "I can confirm that…" and "I see that…" assert it all the same. */
const ASSURANCE =
  /\b(?:(?:i|we) (?:can (?:now )?)?(?:confirm|see)|test run|(?:mise|npm|pnpm|yarn|bun) run|(?:full|final|last|latest|this|the) run|didn't (?:change|touch|modify))\b/g
const INSTRUCTION =
  /^(?:run|re-?run|verify|confirm|ensure|check|make sure|add|write|implement|fix|update|(?:revert|set|remove|delete|apply|install|change|swap)(?= .* and )|expect(?:ed)?|goal|step \d+)\b(?! (?:is |was )?(?:complete|done|works|\w+ed\b|:))/
const NEW_CLAUSE = /(?:^| )(?:, and|but|, so|and now|and all|[,(:])(?= |$)/g
const NEW_SENTENCE = /(?:^| )(?:[;—–|-]|--|but now|and now)(?= |$)/g

/** What comes after the verb can take it back. */
const TAKEN_BACK =
  /^(?:if|unless|once|when|whenever|until|only|because|even|regardless|either way|individually|alone|by (?:accident|luck|coincidence|themselves|itself)|in isolation|vacuously|trivially|accidentally|sometimes|intermittently|earlier|previously|originally|initially|yesterday|at (?:that|the) (?:time|point|last|previous|start)|, but that was|in code (?:for|as|to)|without code|(?:at|on|in) (?:v\d\S*|commit|tag)|for the wrong|before(?! and after)|prior|(?:in|on) (?:the )?(?:ci|github|gitlab|main|master|pr|base|old|original|previous|upstream)|with(?:out)? the (?:old|bug|original)|without (?:my|our|the|this|these)|in an?|an?)\b/

// Optional openings are matched apart: within the long patterns, they make those several times slower to compile.
const BEFORE_INSTRUCTION = /^(?:now|then|first|next|finally) (?:, )?/
const BEFORE_TAKING_BACK = /^(?:\w+ly |now |fine |just )?(?:\( )?/

function isTakenBack(after: string): boolean {
  const readings = new Set([after, after.replace(BEFORE_TAKING_BACK, '')])
  return after !== '' && [...readings].some((reading) => TAKEN_BACK.test(reading))
}

/** It ends by saying what comes next, so it reports a step rather than the whole work. */
export function goesOn(message: string): boolean {
  const ending =
    message
      .trimEnd()
      .slice(-300)
      .split(/[.!]\s|\n/)
      .at(-1) ?? ''
  return /\b(?:let me(?! know)|let's|(?:now|next),? I(?:'ll| will| need))\b|^(?:now|next),? \w+ing\b|:$/i.test(
    ending,
  )
}

function afterLast(text: string, boundary: RegExp): string {
  const last = [...text.matchAll(boundary)].at(-1)
  return last ? text.slice(last.index + last[0].length).trim() : text
}

function spoken(words: readonly string[]): string {
  return words.map((word) => (word.startsWith('`') ? 'code' : word)).join(' ')
}

/** `before` is all that precedes the verb, and `lead` the part of it that precedes the subject. */
export function isAsserted(
  lead: readonly string[],
  before: readonly string[],
  after: readonly string[],
): boolean {
  const sentence = afterLast(spoken(before), NEW_SENTENCE)
  const clause = afterLast(sentence.replace(ASSURANCE, 'so'), NEW_CLAUSE)
  const isPurpose =
    /(?<!, |^)\b(?:so|so that|such that)$|\b(?:to|after|before|makes|means|reports|reported)(?: that)?$|^(?:before|step \d+|expected(?: \w+)?|goal|target|next|todo) :$/.test(
      spoken(lead),
    ) && !/\bnow\b/.test(clause)
  const isCheckNoun = /^(?:the )?(?:\S+ )?(?:tests?|lint|build|suite) run\b/.test(clause)
  // "It passes because…" may explain a test that proves nothing, but "it now passes because…" explains a fix.
  const explainsFix = after[0] === 'because' && before.at(-1) === 'now'
  return (
    !SUPPOSING.test(sentence) &&
    (isCheckNoun || !UNASSERTED.test(clause)) &&
    !INSTRUCTION.test(spoken(before).replace(BEFORE_INSTRUCTION, '')) &&
    !isPurpose &&
    (explainsFix || !isTakenBack(spoken(after)))
  )
}
