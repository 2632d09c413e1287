// What `show` stores for the paths that it is given.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { chime, gem } from '../../lib/demo/assets.ts'
import { createWorld, png } from '../support/world.ts'

async function shown(t, files, args, prepare) {
  const world = createWorld(t)
  const project = world.project()
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  prepare?.(project)
  const { status, stdout, stderr } = await project.run(['show', '--json', ...args])
  assert.equal(status, 0, stderr)
  return { world, project, stderr, items: JSON.parse(stdout).post.items }
}

const sideFilesOf = (item) => item.sideFiles.map(({ path }) => path).toSorted()

test('content decides the kind where it can, and the name where it cannot', async (t) => {
  const files = {
    'really-png.jpg': png(),
    render: png(),
    'model.dat': gem(),
    'sound.bin': chime([440]),
    page: '<!DOCTYPE html><p>',
    drawing: '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"/>',
    'module.mts': 'export {}\n',
    'template.txt': '<html>\n',
    'BMX.md': 'BM notes\n',
    'latin.csv': Buffer.from('caf\xe9;1\n', 'latin1'),
    'cube.obj': 'v 0 0 0\n',
    'pack.zip': Buffer.from('PK\x05\x06'.padEnd(22, '\0')),
  }
  const { items } = await shown(t, files, Object.keys(files))
  const expected = [
    'image/png',
    'image/png',
    'model/gltf-binary',
    'audio/wav',
    'text/html',
    'image/svg+xml',
    ...Array(4).fill('text/plain'),
    'model/obj',
    'application/octet-stream',
  ]
  assert.deepEqual(
    items.map(({ mime }) => mime),
    expected,
  )
})

test('a page brings what it refers to, and never a hidden, secret or outside file', async (t) => {
  const files = {
    'site/page.html': `<link rel=stylesheet href="tokens.css?v=1"><script type="module" src="/site/js/main.js"></script>
      <img srcset="../art/a%20b.png 1x, ../art/big.png 2x"><img src="gone.png"><img src="https://example.com/x.png">
      <img src=".hidden.png"><img src="../.env"><img src="../../outside.png"><img src="link.png"><script src="credentials.json"></script>`,
    'site/tokens.css': '@import "more.css"; p { background: url(../art/bg.png) }',
    'site/more.css': '@import "tokens.css";',
    'site/js/main.js': 'import "./level.js"; fetch("level1.json"); const note = "not-a-file.txt"',
    'site/js/level.js': '',
    'site/level1.json': '{}',
    'site/unused.png': png(),
    'site/.hidden.png': png(),
    'site/credentials.json': '{}',
    '.env': 'KEY=1',
    '../outside.png': png(),
    ...Object.fromEntries(['a b', 'big', 'bg'].map((name) => [`art/${name}.png`, png()])),
  }
  const link = ({ path }) => symlinkSync(join(path, '../outside.png'), join(path, 'site/link.png'))
  const { items, stderr, project } = await shown(t, files, ['site/page.html'], link)
  assert.equal(items[0].path, 'site/page.html')
  const taken = [
    'art/a b.png',
    'art/bg.png',
    'art/big.png',
    'site/js/level.js',
    'site/js/main.js',
    'site/level1.json',
    'site/more.css',
    'site/tokens.css',
  ]
  assert.deepEqual(sideFilesOf(items[0]), taken)
  assert.deepEqual(stderr.match(/(?<=\()[a-z ]+(?=\))/g), [
    'not found',
    'hidden',
    'hidden',
    'outside the project',
    'outside the project',
    'may be a secret',
  ])

  const copy = (await project.ok(['get', items[0].id, '--to', 'copy'])).trim()
  assert.equal(readFileSync(join(copy, '../js/main.js'), 'utf8'), files['site/js/main.js'])
})

test('a folder shows its files in natural order, with a model’s parts inside the model', async (t) => {
  const files = {
    'out/shot10.png': png(),
    'out/shot2.png': png(),
    'out/.DS_Store': 'x',
    'out/crate/crate.gltf':
      '\ufeff{"buffers":[{"uri":"crate.bin"},{"uri":"data:,"}],"images":[{"uri":"tex/wood%201.png"}]}',
    'out/crate/crate.bin': Buffer.alloc(4),
    'out/crate/tex/wood 1.png': png(),
    'out/rock.obj': 'mtllib rock.mtl\r\n',
    'out/rock.mtl': 'map_Kd -s 1 1 1 maps\\rock #1.png\r\n',
    'out/maps/rock #1.png': png(),
  }
  const { items, stderr } = await shown(t, files, ['out'], ({ path }) =>
    execFileSync('mkfifo', [join(path, 'out/pipe')]),
  )
  assert.deepEqual(
    items.map(({ name }) => name),
    ['crate/crate.gltf', 'rock.obj', 'shot2.png', 'shot10.png'],
  )
  assert.deepEqual(items.slice(0, 2).map(sideFilesOf), [
    ['crate.bin', 'tex/wood 1.png'],
    ['maps/rock #1.png', 'rock.mtl'],
  ])
  assert.match(stderr, /out\/pipe \(not a regular file\)/)
})

test('a folder with an index.html is one site', async (t) => {
  const files = {
    'web/index.html': '<p>',
    'web/game.wasm': 'x',
    'web/data/pack.pck': 'x',
    'web/.git/config': 'x',
    'web/node_modules/a.js': 'x',
  }
  const { items } = await shown(t, files, ['web/'])
  assert.deepEqual(
    [items.length, items[0].name, sideFilesOf(items[0])],
    [1, 'web/index.html', ['data/pack.pck', 'game.wasm']],
  )
})

test('with --fps, each run of numbered pictures is a clip, in numeric order', async (t) => {
  const names = [
    'v2/walk_9.png',
    'v2/walk_10.png',
    'v2/walk_8.png',
    'v2/run_1.png',
    'v2/run_2.png',
    'v2/cover.png',
  ]
  const { items, project } = await shown(t, Object.fromEntries(names.map((name) => [name, png()])), [
    ...names,
    '--fps',
    '29.97',
  ])
  assert.deepEqual(
    items.map(({ name, kind, fps }) => [name, kind, fps]),
    [
      ['walk_[8-10].png', 'frames', 29.97],
      ['run_[1-2].png', 'frames', 29.97],
      ['cover.png', 'image', undefined],
    ],
  )
  assert.deepEqual(
    [items[0].source, items[0].sideFiles.map(({ path }) => path)],
    ['v2/walk_#.png', ['walk_9.png', 'walk_10.png']],
  )
  assert.deepEqual(readdirSync(join((await project.ok(['get', items[1].id])).trim(), '..')), [
    'run_1.png',
    'run_2.png',
  ])
  assert.match((await project.run(['show', 'v2/cover.png', '--fps', '12'])).stderr, /no numbered pictures/)
  assert.match(
    (await project.run(['show', 'v2', '--fps', 'fast'])).stderr,
    /--fps is "fast"\. It takes a number/,
  )
})
