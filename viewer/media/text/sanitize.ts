import DOMPurify from 'dompurify'

/** Structure and emphasis only: nothing that styles, names, submits or loads, apart from `<img>`. */
export const TAGS =
  'a abbr b blockquote br caption code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ' +
  'input ins kbd li mark ol p pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul'
const ATTRIBUTES =
  'align alt checked colspan data-language data-lines href open rowspan src start title type width'

/** The result belongs to a document that loads nothing, so its pictures can be vetted before it is shown. */
export function sanitize(html: string): DocumentFragment {
  const clean = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS.split(' '),
    ALLOWED_ATTR: ATTRIBUTES.split(' '),
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  })
  return clean ?? new DocumentFragment()
}
