const DECODED_SECONDS = 5 * 60
const DECODED_BYTES = 64 * 1024 * 1024

/** Such a sound is streamed, without a waveform, since a decoded minute takes 23 MB. */
export function isTooLongToDecode(seconds: number, bytes: number): boolean {
  return seconds > DECODED_SECONDS || bytes > DECODED_BYTES
}

/** With tenths in a short sound, since most effects last under a second. */
export function clock(seconds: number, duration: number): string {
  const tenths = Math.floor(seconds * 10 + 0.01)
  const whole = `${Math.floor(tenths / 600)}:${String(Math.floor(tenths / 10) % 60).padStart(2, '0')}`
  return duration < 10 ? `${whole}.${tenths % 10}` : whole
}
