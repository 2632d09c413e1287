import matter from 'gray-matter'

/** Splits Markdown at its front matter. The caller reads the YAML, since gray-matter's own parser differs. */
export function splitFrontMatter<T>(
  markdown: string,
  readYaml: (text: string) => T,
): { data?: T; body: string } {
  // gray-matter would run front matter that starts "---js". It only ever sees a plain "---" line.
  if (!/^---[ \t]*\r?\n/.test(markdown)) return { body: markdown }
  let data: T | undefined
  const yaml = (text: string): object => {
    data = readYaml(text)
    return {}
  }
  const { content } = matter(markdown, { engines: { yaml } })
  return { data, body: content }
}
