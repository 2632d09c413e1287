import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { Parser } from 'htmlparser2'
import { marked } from 'marked'
import { line } from '../../lib/devlog/markdown/escape.ts'
import { prose } from '../../lib/devlog/markdown/prose.ts'
import { seeded } from '../support/seeded.ts'

function rendered(markdown) {
  const page = { tags: [], links: [], text: '' }
  new Parser({
    onopentag(name, { href }) {
      page.tags.push(name)
      if (href) page.links.push(href)
    },
    ontext: (text) => (page.text += text),
  }).end(marked.parse(markdown))
  return page
}

const PIECES = [
  ...'\n \n\n ` `` ``` ~~~ * ** _ \\ | ! [ ] ( ) < > # - = : & 1. a 影 \u001b[2J \r --- ---js'.split(' '),
  ...'<script> </pre> <!-- &lt; {{x}} {%x%} {:onclick=x} ](javascript:x) ![a](https://example.com/a.png)'.split(
    ' ',
  ),
  ' ',
  '    ',
  '\n- ',
  '\n> ',
  '\n|a|b|\n|-|-|\n',
  '<img src=x onerror=x>',
  '[a]: ../x',
  '[a](https://example.com)',
]
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''))
const HARMLESS =
  'p br strong em del code pre a ul ol li input blockquote table thead tbody tr th td hr'.split(' ')

test('no words become HTML, a picture, a heading or a template, or swallow what follows', () => {
  const staysInside = (text) => {
    const markdown = `${prose(text)}\n\n## End`
    const { tags, links } = rendered(markdown)
    assert.deepEqual(
      tags.filter((tag) => !HARMLESS.includes(tag)),
      ['h2'],
      markdown,
    )
    assert.equal(tags.at(-1), 'h2')
    for (const link of links) assert.match(link, /^(?:https?|mailto):/)
    assert.ok(!/\{[{%]/.test(markdown) && !markdown.includes('\u001b'), markdown)
  }
  fc.assert(fc.property(hostile, staysInside), seeded(7, 2000))
  staysInside(`${'>'.repeat(20_000)} <script>`)
})

test('a title reads as it was typed', () => {
  const typed = hostile.filter((text) => /^\S+(?: \S+)*$/.test(text) && !/https|\p{Cc}/u.test(text))
  const readsBack = (text) => {
    for (const start of ['', '## ', '- ']) assert.equal(rendered(start + line(text, 1000)).text.trim(), text)
  }
  fc.assert(fc.property(typed, readsBack), seeded(7, 500))
})

test('lists, emphasis, code and web links are kept', () => {
  const text =
    'Use **one** `Map<K, V>` in snake_case, see [why](https://example.com/a).\n\n1. First\n2. Then\n\n```ts\nif (a < b) go()\n```'
  assert.equal(prose(text), text)
})
