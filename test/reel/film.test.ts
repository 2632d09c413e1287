import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { renderFilm } from '../../lib/reel/render/render.ts'
import { shortened, widthOf, wrapped } from '../../lib/reel/render/text.ts'
import { languageOf } from '../../lib/reel/voice/language.ts'
import { levelsOf, samplesOf } from '../../lib/reel/voice/samples.ts'
import { voiceStoryboard } from '../../lib/reel/voice/voice.ts'
import { needs, onPath } from '../support/needs.ts'
import { isRunning } from '../support/processes.ts'
import { png, ROOT, until } from '../support/world.ts'

const FFMPEG = needs('ffmpeg', onPath('ffmpeg') && onPath('ffprobe'))
const SCALE = 0.2
const ffmpeg = (...args) => execFileSync('ffmpeg', ['-v', 'error', ...args], { maxBuffer: 1 << 28 })
const FLITE = needs('flite', onPath('flite') || (onPath('ffmpeg') && / flite /.test(ffmpeg('-filters'))))
const said = (...texts) => texts.map((text) => ({ text, evidence: [] }))
const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`)

function workshop(t) {
  const folder = mkdtempSync(join(tmpdir(), "reel's [a],b;c-"))
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  const media = (name, mime, content) => {
    const path = join(folder, name)
    if (Array.isArray(content)) ffmpeg(...content.flatMap((source) => ['-f', 'lavfi', '-i', source]), path)
    else writeFileSync(path, content)
    return { name, mime, path }
  }
  const make = async (scenes, voice) => {
    const narration = await voiceStoryboard({ scenes }, { folder, voice })
    return { narration, film: await renderFilm({ scenes }, narration, { folder, scale: SCALE }) }
  }
  return { folder, media, make }
}

/** For each frame, the colours along a row that is above the wipe's handle. */
function rowsOf(film) {
  const rgb = ffmpeg('-i', film.video, '-vf', 'format=rgb24,crop=iw:1:0:ih/3', '-f', 'rawvideo', '-')
  return (seconds) =>
    Array.from({ length: film.width }, (_, x) => {
      const at = (Math.round(seconds * 30) * film.width + x) * 3
      return [...rgb.subarray(at, at + 3)]
    })
}
const countOf = (row, colour) =>
  row.filter((pixel) => pixel.every((value, at) => Math.abs(value - colour[at]) < 10)).length
/** A level for each hundredth of a second. */
const loudnessOf = (film, filter = 'anull') =>
  levelsOf(samplesOf(ffmpeg('-i', film.video, '-af', filter, '-ac', '1', '-f', 's16le', '-')))

test('every kind of scene makes a film whose subtitles are where the speech is', FLITE, async (t) => {
  const markup = 'Use <i>tags</i> & {\\an8} 1 --> 2'
  const { narration, film } = await workshop(t).make(
    [
      {
        kind: 'title',
        project: '<svg>&\ud800\0',
        period: 'Today',
        counts: [{ value: 2, label: 'commits' }],
        lines: said('Two commits.', 'One bug.'),
      },
      {
        kind: 'landed',
        heading: 'Landed',
        entries: [{ title: '長'.repeat(2000), issue: '#1', commit: 'abcdef12' }],
        lines: said('ログインを直した。'),
      },
      {
        kind: 'story',
        heading: 'Retry',
        diff: { path: 'a.ts', lines: ['-a', '+</text>', ''] },
        lines: said(markup),
      },
      { kind: 'decision', heading: 'Which?', options: [{ label: 'A', picked: true }], lines: [] },
      {
        kind: 'claim',
        quote: 'Tests pass.',
        command: 'npm test',
        output: '\x1b[31m1 failed',
        lines: said('But one did not.'),
      },
      { kind: 'closing', heading: 'Done', lines: [] },
    ],
    'flite',
  )
  assert.deepEqual(narration.warnings, [
    'Captions alone carry 1 line in a language that no voice here speaks.',
  ])

  const probe = [
    '-v',
    'error',
    '-of',
    'json',
    '-show_streams',
    '-show_entries',
    'packet=stream_index,pts_time,duration_time,size',
  ]
  const { streams, packets } = JSON.parse(execFileSync('ffprobe', [...probe, film.video]))
  const [picture, sound, track] = streams
  assert.deepEqual(
    [
      picture.codec_name,
      picture.pix_fmt,
      picture.color_space,
      picture.color_range,
      picture.width,
      picture.height,
    ],
    ['h264', 'yuv420p', 'bt709', 'tv', 256, 144],
  )
  assert.deepEqual([sound.codec_name, track.codec_name], ['aac', 'mov_text'])
  for (const { duration } of [picture, sound]) near(Number(duration), film.seconds, 0.05)
  const bytes = readFileSync(film.video)
  assert.ok(bytes.indexOf('moov') < bytes.indexOf('mdat'), 'it can start before it has all loaded')
  assert.ok(bytes.toString().replaceAll('\u2060', '').includes(markup), 'markup stays text in the track')
  for (const path of [film.poster, ...film.scenes.map(({ still }) => still)])
    assert.equal(readFileSync(path).readUInt16BE(), 0xffd8)

  const cues = packets
    .filter(({ stream_index, size }) => stream_index === 2 && Number(size) > 2)
    .map(({ pts_time, duration_time }) => ({
      start: Number(pts_time),
      end: Number(pts_time) + Number(duration_time),
    }))
  assert.equal(cues.length, 5)
  assert.equal(readFileSync(film.subtitles, 'utf8').match(/ --> /g).length, 5)
  const speech = loudnessOf(film).flatMap((level, at) => (level > 200 ? [at / 100] : []))
  const spoken = cues.toSpliced(2, 1)
  const during = ({ start, end }) => speech.filter((time) => time > start - 0.03 && time < end + 0.03)
  assert.equal(spoken.flatMap(during).length, speech.length, 'nothing is said without a subtitle')
  for (const cue of spoken) {
    near(during(cue)[0], cue.start, 0.15)
    near(during(cue).at(-1), cue.end, 0.2)
  }
})

test(
  'a wipe travels, a clip keeps its colour and its sound, and a file shows nothing but itself',
  FFMPEG,
  async (t) => {
    const { media, make } = workshop(t)
    const [red, blue, green] = [
      [200, 40, 40],
      [40, 80, 200],
      [40, 180, 90],
    ]
    const before = media('before.png', 'image/png', png(320, 180, red))
    const after = media('after.mp4', 'video/mp4', ['color=0x2850c8:s=320x180:d=0.5'])
    const clip = media('clip.mp4', 'video/mp4', ['color=0x28b45a:s=320x180:d=3', 'sine=200:d=3'])
    const image = (href) => `<image href="${href}" width="32" height="18"/>`
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="18">${image('before.png')}${image(`file://${before.path}`)}</svg>`
    const shown = (file, lines = []) => ({ kind: 'clip', heading: 'Look', media: file, lines })
    // A voice that is far too quiet, and slow to start.
    const hum = ['ffmpeg', '-f', 'lavfi', '-i', 'sine=3000:d=1,volume=0.3,adelay=700', '{out}']
    const { narration, film } = await make(
      [
        { kind: 'wipe', heading: 'Colour', before, after, lines: [] },
        shown(clip, said('A hum.')),
        shown(media('linking.svg', 'image/svg+xml', svg)),
        shown(media('list.mp4', 'video/mp4', 'ffconcat version 1.0\nfile clip.mp4\n')),
        shown(media('tone.wav', 'audio/wav', ['sine=200:d=1'])),
      ],
      hum,
    )
    const rowAt = rowsOf(film)
    const full = 1024 * SCALE
    const reds = [0.3, 1.5, 1.7, 1.9, 3.2, 5.4].map((seconds) => countOf(rowAt(seconds), red))
    near(reds[0], full, 8)
    assert.ok(
      reds.slice(1, 5).every((count, at) => count < reds[at] - 10),
      `Before gives way: ${reds.join()}`,
    )
    near(countOf(rowAt(3.2), blue), full, 8)
    near(countOf(rowAt(5.4).slice(0, 128), red), full / 2, 8)
    near(countOf(rowAt(5.4).slice(128), blue), full / 2, 8)

    const [, playing, linking, list, tone] = film.scenes
    near(countOf(rowAt(playing.end - 0.05), green), full, 8)
    assert.equal(countOf(rowAt(linking.start + 1), red), 0)
    assert.equal(countOf(rowAt(list.start + 1), green), 0)
    assert.deepEqual(film.warnings, ['list.mp4 could not be decoded, so a card stands in for it.'])
    assert.ok(rowAt(tone.start + 2).filter(([r, , b]) => r > b + 40).length > 100, 'a sound has its waveform')

    near(narration.scenes[1][0].seconds, 1, 0.12)
    const [own, voice] = ['lowpass=400,lowpass=400', 'highpass=1500,highpass=1500'].map((filter) =>
      loudnessOf(film, filter),
    )
    const [speaking, alone] = [1, 2.4].map((seconds) => Math.round((playing.start + seconds) * 100))
    near(voice[speaking], 4400, 700)
    assert.ok(own[speaking] > 300 && own[alone] > 3 * own[speaking], 'the clip is quieter under the voice')
  },
)

test('a named voice gets its line as text, and what is missing is named', FFMPEG, async (t) => {
  const { folder, make } = workshop(t)
  const text = '-v $(echo) "quoted"; done'
  const scenes = [{ kind: 'closing', heading: 'Done', lines: said(text) }]
  const heard = join(folder, 'heard')
  const narration = await voiceStoryboard({ scenes }, { folder, voice: ['tee', heard] })
  assert.equal(readFileSync(heard, 'utf8'), `${text}\n`)
  assert.deepEqual(narration.warnings, ['The voice tee could not speak a line: what it wrote is not sound.'])
  assert.deepEqual(narration.scenes, (await voiceStoryboard({ scenes }, { folder, voice: 'none' })).scenes)
  await assert.rejects(make(scenes, [join(folder, 'absent')]), { code: 'no-program' })
  await assert.rejects(renderFilm({ scenes }, narration, { folder, scale: NaN }), { code: 'reel-scale' })
  process.env.DAILIES_FFMPEG = join(folder, 'absent')
  t.after(() => delete process.env.DAILIES_FFMPEG)
  await assert.rejects(make(scenes, 'none'), /needs ffmpeg\. Install it/)
})

test('a kill leaves no ffmpeg and no half of a film', FFMPEG, async (t) => {
  const { folder, media, make } = workshop(t)
  const scenes = [
    {
      kind: 'clip',
      heading: 'Loop',
      media: media('a.mp4', 'video/mp4', ['testsrc=d=1']),
      lines: said('Long.'),
    },
  ]
  const job = JSON.stringify([{ scenes }, { scenes: [[{ seconds: 90 }]] }, { folder, scale: SCALE }])
  const script = `import { renderFilm } from './lib/reel/render/render.ts'
    const [storyboard, narration, options] = ${job}
    await renderFilm(storyboard, narration, { ...options, onProgress: console.log })`
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    cwd: ROOT,
  })
  t.after(() => child.kill('SIGKILL'))
  await once(child.stdout, 'data')
  const listed = String(execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'comm=']))
  const helpers = Array.from(listed.matchAll(new RegExp(`(\\d+) +${child.pid} .*ffmpeg`, 'g')), ([, pid]) =>
    Number(pid),
  )
  assert.equal(helpers.length, 2)
  child.kill('SIGKILL')
  await until(() => !helpers.some(isRunning))
  assert.ok(!readdirSync(folder).includes('reel.mp4'))

  await make([{ kind: 'closing', heading: 'Done', lines: [] }], 'none')
  assert.deepEqual(readdirSync(folder).toSorted(), [
    'a.mp4',
    'poster.jpg',
    'reel.mp4',
    'reel.srt',
    'scene-1.jpg',
  ])
})

test('text wraps and shortens by its measure', async () => {
  const font = { size: 30 }
  for (const text of [
    'Wide WWWW and thin iiii words '.repeat(4),
    'x'.repeat(90),
    'ログイン画面を直し、余白を整えた。'.repeat(4),
  ]) {
    const lines = await wrapped(text, font, 300, Infinity)
    assert.equal(lines.join('').replaceAll(' ', ''), text.replaceAll(' ', ''))
    for (const line of lines) assert.ok((await widthOf(line, font)) <= 300 && !/^[、。]/.test(line), line)
    assert.match((await wrapped(text, font, 300, 2))[1], /.…$/)
  }
  assert.match(await shortened(`${'folder/'.repeat(20)}name.ts`, font, 300, 'end'), /^….*\/name\.ts$/)
})

test('a line is given to a voice of its language', () => {
  const lines = [
    'The café menu is now 3 µs faster.',
    'Die Anmeldung ist jetzt schneller.',
    '画面修正',
    'Вход исправлен',
    'მენიუ',
  ]
  assert.deepEqual(
    lines.map((line) => languageOf(line, 'を')),
    ['en', 'de', 'ja', 'ru', 'und'],
  )
})
