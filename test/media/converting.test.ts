import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { convertPicture } from '../../lib/media/converters.ts'
import { needs, onPath } from '../support/needs.ts'

const ffmpeg = (...args) => execFileSync('ffmpeg', ['-v', 'error', ...args])

test('an EXR’s linear light is shown as sRGB', needs('ffmpeg', onPath('ffmpeg')), async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dailies-test-'))
  t.after(() => rmSync(folder, { recursive: true }))
  const [input, output] = [join(folder, 'half-grey.exr'), join(folder, 'shown.png')]
  ffmpeg('-f', 'lavfi', '-i', 'color=gray:s=16x16', '-frames:v', '1', input)
  await convertPicture({ input, output, mime: 'image/x-exr', signal: new AbortController().signal })
  const [red] = ffmpeg('-i', output, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-')
  assert.ok(Math.abs(red - 188) <= 1, String(red))
})
