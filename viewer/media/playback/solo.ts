let silenceCurrent: (() => void) | undefined

/** Only one sound plays at a time. `silence` is called when another starts. */
export function takeSolo(silence: () => void): void {
  if (silenceCurrent !== silence) silenceCurrent?.()
  silenceCurrent = silence
}
