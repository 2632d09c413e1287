// A reel of about a minute at full size, with wipes, a clip and a decision.
import { Machine } from './machine.ts'
import { timed, type Figure } from './measure.ts'

interface Made {
  seconds: number
  stages: { name: string; milliseconds: number }[]
}

const SUBJECTS = ['harbour', 'forest', 'cellar', 'tower']
const SOURCE = ['-v', 'error', '-y', '-f', 'lavfi', '-i']

function postWork(machine: Machine): void {
  const draw = (source: string, ...writing: string[]): string =>
    machine.run('ffmpeg', [...SOURCE, source, ...writing], machine.env)
  for (const [position, subject] of SUBJECTS.entries()) {
    for (const version of [0, 1]) {
      draw(
        `testsrc2=size=1920x1080,hue=h=${40 * (2 * position + version)}`,
        '-frames:v',
        '1',
        `${subject}.png`,
      )
      machine.post([
        'show',
        `${subject}.png`,
        '--title',
        `Relight the ${subject}`,
        '--note',
        'The lamps are warmer, and the fog is thinner.',
      ])
    }
  }
  draw('testsrc2=size=1280x720:duration=6', '-preset', 'ultrafast', '-pix_fmt', 'yuv420p', 'dash.mp4')
  machine.post([
    'show',
    'dash.mp4',
    '--title',
    'Add a dash',
    '--note',
    'The camera now follows it without lag.',
  ])
  const { id } = machine.post(['ask', 'Which place opens the game?', 'harbour.png', 'forest.png'])
  machine.person(['answer', id, 'A'])
}

export function* measureReel(): Generator<Figure> {
  const machine = new Machine()
  try {
    postWork(machine)
    let output = ''
    const whole = timed(() => (output = machine.person(['reel', '--json'])))
    const { seconds, stages } = JSON.parse(output) as Made
    const render = stages.find(({ name }) => name === 'render')?.milliseconds ?? Number.NaN
    yield { what: 'Reel: render time over play time', unit: '×', value: render / 1000 / seconds, budget: 1 }
    yield { what: 'Reel: all stages over play time', unit: '×', value: whole / 1000 / seconds }
  } finally {
    machine.close()
  }
}
