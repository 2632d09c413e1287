// Two ways to make a sound. An <audio> element leaves a gap where it loops; a decoded buffer does not.
import { readBytes } from '../request.ts'

export interface Voice {
  /** Rejects if the sound cannot be decoded. Does nothing if it is stopped before it could begin. */
  start(seconds: number): Promise<void>
  stop(): void
  setLoop(loop: boolean): void
  /** Undefined unless it is sounding. */
  position(): number | undefined
}

export function streamedVoice(audio: HTMLAudioElement, onEnded: () => void): Voice {
  audio.addEventListener('ended', onEnded)
  return {
    async start(seconds): Promise<void> {
      audio.currentTime = seconds
      await audio.play().catch((error: Error) => {
        if (error.name !== 'AbortError') throw error
      })
    },
    stop: () => audio.pause(),
    setLoop: (loop) => void (audio.loop = loop),
    position: () => (audio.paused ? undefined : audio.currentTime),
  }
}

let context: AudioContext | undefined
/** Only the last sound played stays decoded: a minute takes 23 MB. */
let decoded: { url: string; buffer: Promise<AudioBuffer> } | undefined

function decode(url: string, output: AudioContext): Promise<AudioBuffer> {
  if (decoded?.url !== url) {
    decoded = { url, buffer: readBytes(url).then((bytes) => output.decodeAudioData(bytes)) }
    decoded.buffer.catch(() => (decoded = undefined))
  }
  return decoded.buffer
}

export function gaplessVoice(url: string, onEnded: () => void): Voice {
  let node: AudioBufferSourceNode | undefined
  let loops = false
  let startedAt = 0

  function stop(): void {
    if (node?.buffer) node.stop()
    node = undefined
  }

  return {
    async start(seconds): Promise<void> {
      stop()
      const output = (context ??= new AudioContext())
      // Before any waiting, while the click still counts as permission.
      void output.resume()
      const started = (node = new AudioBufferSourceNode(output, { loop: loops }))
      const buffer = await decode(url, output)
      if (node !== started) return
      started.buffer = buffer
      started.addEventListener('ended', () => node === started && onEnded())
      started.connect(output.destination)
      started.start(0, seconds)
      startedAt = output.currentTime - seconds
    },
    stop,
    setLoop(loop): void {
      loops = loop
      if (node) node.loop = loop
    },
    position: () =>
      node?.buffer ? (node.context.currentTime - startedAt) % node.buffer.duration : undefined,
  }
}
