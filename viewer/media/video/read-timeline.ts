import { EncodedPacketSink, Input, MATROSKA, MP4, QTFF, UrlSource, WEBM } from 'mediabunny'
import { besidePage } from '../addresses.ts'
import { listedTimeline, type Timeline } from './timeline.ts'

/** The frames' own timestamps, without decoding any. Rejects if the file does not give them. */
export async function readTimeline(url: string, duration: number, wanted: AbortSignal): Promise<Timeline> {
  wanted.throwIfAborted()
  const source = new UrlSource(besidePage(url), { getRetryDelay: () => null })
  const input = new Input({ source, formats: [MP4, QTFF, WEBM, MATROSKA] })
  wanted.addEventListener('abort', () => input.dispose())
  try {
    const track = await input.getPrimaryVideoTrack()
    const packets =
      track && new EncodedPacketSink(track).packets(undefined, undefined, { metadataOnly: true })
    const starts: number[] = []
    let end = 0
    for await (const { timestamp, duration: length } of packets ?? []) {
      // A trimmed file keeps frames outside its length that are never shown.
      if (timestamp < 0 || timestamp > duration) continue
      starts.push(timestamp)
      end = Math.max(end, length > 0 ? timestamp + length : Math.min(duration, timestamp + 0.01))
    }
    if (starts.length === 0) throw new Error('The file lists no frames')
    // Packets come in the order of decoding.
    return listedTimeline(
      starts.toSorted((a, b) => a - b),
      end,
    )
  } finally {
    input.dispose()
  }
}
