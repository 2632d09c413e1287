// A video of 500 MB whose index is at its end, as ffmpeg writes it unless told otherwise.
import { rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import type { Machine } from './machine.ts'
import { atTwoSizes, inSeconds, inStartUps, type Figure } from './measure.ts'
import { Tab } from './tab.ts'

/** On Linux, `maxRSS` starts from the size of the parent process, which here is the benchmark. */
const PEAK_PROBE = `process.on('exit', () => console.log(process.platform === 'linux'
  ? require('fs').readFileSync('/proc/self/status', 'utf8')
  : 'VmHWM: ' + process.resourceUsage().maxRSS))`
const NOISE = 'testsrc2=size=1280x720:duration=1,noise=alls=30:allf=t'

export async function* measureVideo(machine: Machine, browser: Browser): AsyncGenerator<Figure> {
  const ffmpeg = (...args: string[]): string =>
    machine.run('ffmpeg', ['-v', 'error', '-y', ...args], machine.env)
  const [second, probe] = [join(machine.home, 'second.mp4'), join(machine.home, 'peak.cjs')]
  writeFileSync(probe, PEAK_PROBE)
  ffmpeg('-f', 'lavfi', '-i', NOISE, '-preset', 'ultrafast', '-b:v', '16M', '-pix_fmt', 'yuv420p', second)

  yield* atTwoSizes(500 * 2 ** 20, async function* (bytes) {
    const video = join(machine.home, `${bytes}.mp4`)
    ffmpeg(
      '-stream_loop',
      String(Math.ceil(bytes / statSync(second).size)),
      '-i',
      second,
      '-c',
      'copy',
      video,
    )
    let output = ''
    yield inSeconds('A 500 MB video: `show`', () => {
      output = machine.agent(['show', video], /Shown 1 file/, { NODE_OPTIONS: `--require ${probe}` })
    })
    rmSync(video)
    const value = Number(/VmHWM:\s*(\d+)/.exec(output)?.[1]) / 1024
    yield { what: 'A 500 MB video: `show`, peak memory', unit: 'MB', value, budget: 150 }

    const player = `#${/p_\w+/.exec(output)?.[0]} video`
    const tab = await Tab.start(browser)
    const first = await tab.open(machine.signInLink(), player)
    yield { what: 'A 500 MB video: first opening → first frame', unit: 'ms', value: first }
    let part = 1
    yield inStartUps(machine, 'A 500 MB video: seek → frame', undefined, () =>
      tab.page.evaluate<number>(`{
        const video = document.querySelector('${player}')
        actedAt = performance.now()
        video.currentTime = video.duration * ${(part -= 0.2)}
        paintOf('${player}')
      }`),
    )
    await tab.close()
  })
}
