/** By its name alone. No content of such a file is ever kept. */
export function isSecretFile(path: string): boolean {
  return /(?:^|\/)\.env$/.test(path)
}
