import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { OPENER_NAMES, routeOpens } from '../../lib/shell/openers.ts'
import { createFolder, PRINT_ARGUMENTS, runForArguments, write } from './fixtures.ts'

const isMedia = (path: string): boolean => /\.(?:png|jpg|mp4|mkv|wav|glb|pdf|html)$/i.test(path)
const route = (line: string): string | undefined => routeOpens(line, isMedia)?.line

const ONE_OPEN = {
  wrappers: [
    'timeout 5 mpv a.png',
    'timeout -k 1 --signal=INT 5s feh a.png',
    'nice -n 5 feh a.png',
    'nice -10 feh a.png',
    'DISPLAY=:0 env -u A B=1 setsid -f nohup eog a.png',
    'sudo -u me stdbuf -oL command open a.png',
    'exec feh a.png',
    'time -p feh a.png',
  ],
  'other spellings': ['/usr/bin/xdg-open a.png', 'gio open a.png', 'wslview a.png', '\\open a.png'],
  'inline scripts': ['bash -c "xdg-open a.png"', `zsh -lc 'sh -c "feh a.png &"'`, 'sudo sh -c "feh a.png"'],
  'viewer flags': ['mpv --loop a.png --start=3', 'ffplay -autoexit -i a.png', 'feh -FZ -g 800x600 a.png'],
  detaching: ['feh a.png &', 'nohup feh a.png >/dev/null 2>&1 & disown', '(feh a.png &) &>/dev/null'],
}
for (const [kind, lines] of Object.entries(ONE_OPEN)) {
  test(`one open with ${kind} becomes a bare show`, () => {
    for (const line of lines) assert.equal(route(line), 'dailies show a.png', line)
  })
}

test('every listed opener is routed', () => {
  for (const name of OPENER_NAMES) {
    assert.equal(route(`${name === 'gio' ? 'gio open' : name} a.png`), 'dailies show a.png', name)
  }
})

// Only the part in «» is replaced.
const IN_PLACE = [
  'cd out  &&  «open» a.mkv # 見て',
  'echo 🎬; «timeout 5 mpv --loop» a.mp4 2>&1 | head -3',
  '«feh» a.png > log.txt',
  'for f in *.png; do «xdg-open» "$f"; done',
  'for f in *.txt; do wc "$f"; done; for f in a.png b.jpg; do «open» $f & done',
  'for n in 1 2; do «open» "shot-$n.png"; done',
  'f=out/a.png; make && «open» "${f}"',
  'export f=a.png && «open» "$f"',
  'if test -f a.png; then «open» a.png; else («feh» b.png); fi',
  'case $1 in a) «open» a.png;; esac',
  '«open» a.png || «xdg-open» a.png',
  '«open» "$dir/a.png" ~/b.png out/*.{png,jpg} "$(pwd)/c.png"',
  'bash -c "cd out && «open» a.png"',
  `sh -ec 'for f in *.png; do «feh» "$f"; done'`,
  'for f in *.png; do bash -c "«open» \\"$f\\""; done',
  'cat > a.html <<EOF\nopen b.png\nEOF\n«open» a.html',
]
for (const marked of IN_PLACE) {
  test(`edits in place: ${JSON.stringify(marked)}`, () => {
    assert.equal(route(marked.replace(/[«»]/g, '')), marked.replace(/«.*?»/g, 'dailies show'))
  })
}

const RESPELT: [string, string][] = [
  ['firefox file:///tmp/my%20page.html', "dailies show '/tmp/my page.html'"],
  ['open "file://$PWD/a.html"', 'dailies show "$PWD/a.html"'],
  ['feh -- -a.png *.png', 'dailies show ./-a.png ./*.png'],
  ['x; 2>log feh a.png', 'x; dailies show a.png 2>log'],
  ['x && exec feh a.png; y', 'x && exec dailies show a.png; y'],
  ['x; sudo sh -c "feh a.png"', 'x; dailies show a.png'],
]
for (const [line, routed] of RESPELT) test(`respells ${line}`, () => assert.equal(route(line), routed))

const LEFT_ALONE = {
  'batch work': [
    'chromium --headless --screenshot a.png',
    'chromium --print-to-pdf=a.pdf a.html',
    'mpv --o=b.mp4 a.mkv',
    'mpv --vo=null a.mp4',
    'vlc a.mp4 --sout x',
    'feh --bg-fill a.png',
    'feh -Fl a.png',
    'gio trash a.png',
    'display -write b.png a.png',
    'xvfb-run firefox a.html',
  ],
  addresses: [
    'open https://example.com/a.pdf',
    'open localhost:3000/a.html',
    'firefox example.com/a.html',
    'base=https://example.com; open "$base/a.pdf"',
    'open "$BASE_URL/a.pdf"',
    'open file://server/a.png',
    'open "file:///a.html#b.png"',
  ],
  'things that are not media': [
    'open .',
    'open Game.app',
    'open a.png/',
    'open a.png b.txt',
    'open *',
    'feh',
  ],
  'a chosen application': ['open -a Aseprite a.png', 'open -R a.png', 'open a.png --args'],
  'openers that are only text': [
    'cat <<EOF\nxdg-open a.png\nEOF',
    'git commit -m "then open a.png"',
    'grep -rn edge src',
    'echo open a.png',
    'x=$(open a.png)',
    'echo "`open a.png`"',
    '# open a.png',
    'ssh box open a.png',
    'bash -n -c "open a.png"',
  ],
  'the project’s own programs': ['./open a.png', '/srv/game/display a.png', 'open() { :; }; open a.png'],
  'wrappers that do more': [
    'command -v feh a.png',
    'env -C out feh a.png',
    'A=$(x) feh a.png',
    'sudo sh -c "cd out; feh a.png"',
  ],
  'variables that may hold something else': [
    'open "$f"',
    'open "a.$e"',
    'for f in a.png b.txt; do open $f; done',
    'f=a.png; read f; open $f',
    '(f=a.png); open $f',
    'f=a.txt; x && f=a.png; open $f',
    'f=a.png open $f',
    'f="b.txt a.png"; open $f',
    'f=a.png; while x; do open $f; f=b.txt; done',
    'bash -c "f=a.png; open $f"',
    'f=-a.png; feh $f',
    `f=a.png; bash -c 'open $f'`,
  ],
  'the opt-out': ['DAILIES_ALLOW_OPEN=1 open a.png', 'export DAILIES_ALLOW_OPEN="1"; open a.png'],
  'lines that do not parse': ['open "a.png', 'open a.png; fi', `bash -c 'open a.png; ('`],
}
for (const [kind, lines] of Object.entries(LEFT_ALONE)) {
  test(`leaves alone ${kind}`, () => {
    for (const line of lines) assert.equal(route(line), undefined, line)
  })
}

test('reports a replaced command with and without its wrappers', () => {
  assert.deepEqual(routeOpens('x; A=1 nice /usr/bin/feh "a b.png"', isMedia)?.replaced, [
    'A=1 nice /usr/bin/feh a b.png',
    'nice /usr/bin/feh a b.png',
    '/usr/bin/feh a b.png',
    'feh a b.png',
  ])
  assert.deepEqual(routeOpens('sh -c "feh a.png"', isMedia)?.replaced, ['sh -c feh a.png', 'feh a.png'])
})

test('in real bash, show gets the files that the opener would have got', (t) => {
  const folder = createFolder(t)
  write(join(folder, 'bin/xdg-open'), `#!/bin/sh\n${PRINT_ARGUMENTS}`, 0o755)
  write(join(folder, 'bin/dailies'), `#!/bin/sh\nshift\n${PRINT_ARGUMENTS}`, 0o755)
  for (const name of ['a.png', 'b c.png', "it's.png", 'out/d.png']) write(join(folder, name))
  const lines = [
    `xdg-open *.png 'b c.png' b\\ c.png {x,y}.png ~/a.png`,
    'for f in *.png; do nice -n 1 xdg-open "$f"; done',
    'd=out; cd . && env A=1 xdg-open "$d/d.png" \\\n  a.png',
    `bash -c "cd out && xdg-open \\"it's.png\\" *.png"`,
    `bash -c 'xdg-open '"'b c.png'"`,
    `d=out bash -c 'xdg-open "$d/d.png"'`,
    `d=out; sh -c "xdg-open '$d/d.png'"`,
    'for f in b*.png; do sh -c "xdg-open \\"$f\\""; done',
  ]
  for (const line of lines) {
    const routed = route(line) ?? ''
    assert.match(routed, /dailies show/, line)
    assert.deepEqual(runForArguments(routed, folder), runForArguments(line, folder), line)
  }
})

test('megabyte lines take seconds at worst', () => {
  const lines = [
    'open a.png; '.repeat(80_000),
    `open ${'a.png '.repeat(160_000)}`,
    `a=x; ${'a=$a$a; '.repeat(120_000)}open $a.png`,
    `${'nice '.repeat(200_000)}open a.png`,
    `${'for a in b; do '.repeat(100)}${'a=b; '.repeat(200_000)}open a.png${'; done'.repeat(100)}`,
    `${'( '.repeat(200_000)}open a.png${' )'.repeat(200_000)}`,
    `open ${'a.'.repeat(500_000)}png`,
    `${'/bin'.repeat(250_000)}x/open a.png`,
  ]
  for (const line of lines) {
    const started = performance.now()
    route(line)
    assert.ok(performance.now() - started < 10_000, line.slice(0, 30))
  }
})
