// C's grammar with C++'s keywords. The real one weighs 800 KB, and blocks the page for a second while it compiles.
import type { LanguageRegistration } from 'shiki/core'
import c from 'shiki/langs/c.mjs'

const KEYWORDS =
  'auto catch class co_await co_return co_yield concept consteval constexpr decltype delete explicit final friend ' +
  'mutable namespace new noexcept nullptr operator override private protected public requires template this throw ' +
  'try typename using virtual'

const cpp: LanguageRegistration = {
  name: 'cpp',
  scopeName: 'source.cpp',
  patterns: [{ include: 'source.c' }],
  injections: {
    'L:source.cpp -comment -string': {
      match: `\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b`,
      name: 'keyword.other.cpp',
    },
  },
  repository: {},
}

export default [...c, cpp]
