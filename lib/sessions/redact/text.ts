/** Keeps the number of lines. `path` names the file that the text is, if it is one. */
export function redactText(text: string, _path?: string): string {
  return text
}
