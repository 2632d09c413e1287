import assert from 'node:assert/strict'
import { test } from 'node:test'
import { localTime, parseMoment, parsePeriod } from '../../lib/config/times.ts'
import { createWorld } from '../support/world.ts'

/** Gives noon of that day. */
function inZone(zone, day) {
  process.env.TZ = zone
  return new Date(`${day}T12:00`).getTime()
}

const shown = (time) => localTime(time).replace(':00 ', ' ')

test('times are read as people type them', () => {
  const wednesday = inZone('Asia/Tokyo', '2026-10-07')
  const spellings = {
    '2026-10-07 12:00': ['now', 'noon', '12pm'],
    '2026-10-07 10:00': ['2h', '2 hrs', '120 min ago', '２ｈ', '2時間前', '10:00', '10am'],
    '2026-10-07 00:00': ['today', 'midnight', '12am', 'wednesday', '今日', '2026-10-06T24:00'],
    '2026-10-06 18:00': [
      '18:00',
      '6pm',
      '6 P.M.',
      'Yesterday 18:00',
      '6pm yesterday',
      'yesterday at 6pm',
      '昨日の18時',
    ],
    '2026-10-05 00:00': ['mon', 'last monday', 'this week', '一昨日'],
    '2026-10-02 00:00': ['friday', 'last Friday', 'last.fri', '金曜日'],
    '2026-10-01 00:00': [
      '1 Oct',
      'Oct 1 2026',
      'October 1st, 2026',
      '2026/10/01',
      '２０２６－１０－０１',
      '2026年10月1日',
      '10月1日',
    ],
    '2026-10-01 09:00': [
      '2026-10-1 9:00',
      '1 Oct 9am',
      '2026-10-01T00:00:00.000Z',
      '2026-09-30 20:00 -04:00',
    ],
    '2026-10-01 18:30': [
      'Thu, 01 Oct 2026 09:30:00 GMT',
      'Thu Oct 1 18:30:00 2026 +0900',
      '2026年10月1日(木) 午後6時半',
    ],
    '2026-09-30 12:00': ['7d', '1w', 'last week', 'a week ago', '7.days.ago'],
    '2026-09-30 00:00': ['last wednesday', '30/9/2026', '9/30/2026'],
    '2025-12-25 00:00': ['25 Dec'],
    '2024-02-29 00:00': ['Feb 29'],
  }
  for (const [expected, texts] of Object.entries(spellings))
    for (const text of texts)
      assert.equal(shown(parseMoment(text, '--since', wednesday)), `${expected} +0900`, text)

  const refused = (text, why) => assert.throws(() => parseMoment(text, '--since', wednesday), why, text)
  refused('01/02/2026', /"01\/02\/2026" is ambiguous.*"2 January 2026" or "1 February 2026"/)
  refused('3/4 9:00', /ambiguous.*"4 March" or "3 April"/)
  refused('26-10-01', /ambiguous.*whole year/)
  for (const text of [
    '',
    '7',
    'soon',
    '2026-02-30',
    '31 Sep',
    '25:00',
    '9:60',
    '13pm',
    '2026年13月1日',
    'constructor',
  ])
    refused(text, /is not a time/)
})

test('a day is as long as the clocks make it', () => {
  const hoursOf = (day, now) => {
    const { since, until } = parsePeriod({ since: day, until: day }, Infinity, now)
    return (until - since) / 3_600_000
  }
  const spring = inZone('America/New_York', '2026-03-09')
  assert.equal(hoursOf('yesterday', spring), 23)
  assert.equal(shown(parseMoment('saturday 18:00', '', spring)), '2026-03-07 18:00 -0500')
  assert.equal(shown(parseMoment('yesterday 2:30', '', spring)), '2026-03-08 03:30 -0400')
  assert.equal(hoursOf('1 Nov', inZone('America/New_York', '2026-11-02')), 25)
  // This day has no midnight.
  assert.equal(hoursOf('2026-09-06', inZone('America/Santiago', '2026-09-09')), 23)
})

test('a period runs forwards, and has begun', () => {
  const wednesday = inZone('UTC', '2026-10-07')
  const ends = (since, until) =>
    Object.values(parsePeriod({ since, until }, 86_400_000, wednesday)).map((time) =>
      localTime(time).slice(5, 16),
    )
  assert.deepEqual(ends('monday', 'friday'), ['10-05 00:00', '10-10 00:00'])
  assert.deepEqual(ends('9:00', '18:00'), ['10-07 09:00', '10-07 18:00'])
  assert.deepEqual(ends('18:00', '23:00'), ['10-06 18:00', '10-06 23:00'])
  assert.deepEqual(ends('1 Oct', '31 Oct'), ['10-01 00:00', '11-01 00:00'])
  assert.deepEqual(ends(undefined, '1 Oct'), ['10-01 00:00', '10-02 00:00'])
  assert.throws(
    () => ends('today', 'yesterday'),
    /--until "yesterday" \(2026-10-06 00:00\) is before --since "today"/,
  )
  assert.throws(() => ends('5 Oct', '1 Oct'), /is before/)
  assert.throws(() => ends('tomorrow'), /"tomorrow" \(2026-10-08 00:00\) is in the future/)
})

test('every command that takes --since reads it alike', async (t) => {
  const { COMMANDS } = await import('../../lib/cli/commands.ts')
  const project = createWorld(t).project()
  const names = Object.keys(COMMANDS).filter((name) => COMMANDS[name].flags?.since)
  assert.ok(names.includes('devlog summary'))
  for (const name of names) {
    const operands = name.endsWith('export') ? ['out'] : []
    const { stderr } = await project.run([...name.split(' '), ...operands, '--since', '2999年1月1日'])
    assert.match(stderr, /\(2999-01-01 00:00\) is in the future/, name)
  }
})
