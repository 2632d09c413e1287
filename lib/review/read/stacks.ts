// Which reviewer a file goes to.
import type { ChangedFile } from '../review.ts'

/** The first that matches a path has it. */
const PATHS = {
  shell:
    /\.(?:(?:ba|z|k)?sh|mk)$|(?:^|\/)(?:\.github\/(?:workflows|actions)\/|\.circleci\/|\.ci\/|(?:\.gitlab-ci\.yml|Makefile|Jenkinsfile|(?:Docker|Container)file(?:\.[\w-]+)?)$)/,
  react: /\.[jt]sx$/,
  typescript: /\.(?:[cm]?[jt]s|vue|svelte|astro)$|(?:^|\/)(?:package|tsconfig)\.json$/,
  python: /\.pyi?$|(?:^|\/)(?:pyproject\.toml|requirements[\w-]*\.txt)$/,
  go: /\.go$|(?:^|\/)go\.mod$/,
  rust: /\.rs$|(?:^|\/)Cargo\.toml$/,
  elixir: /\.(?:exs?|[hl]?eex)$/,
  swift: /\.(?:swift|mm?|entitlements)$|(?:^|\/)(?:Info\.plist|Podfile)$/,
  java: /\.(?:java|kts?|gradle)$|(?:^|\/)pom\.xml$/,
  ruby: /\.(?:rb|erb|rake|gemspec)$|(?:^|\/)(?:Gem|Rake)file$/,
  csharp: /\.(?:cs|csproj|cshtml|razor)$/,
  cpp: /\.(?:[ch](?:pp|xx)?|cc|hh|cmake)$|(?:^|\/)CMakeLists\.txt$/,
  sql: /\.sql$/i,
  general: /^/,
}

export type Stack = keyof typeof PATHS
export const STACKS = Object.keys(PATHS) as Stack[]

const OTHER_NAMES: Record<string, Stack> = {
  javascript: 'typescript',
  js: 'typescript',
  ts: 'typescript',
  golang: 'go',
  ios: 'swift',
  kotlin: 'java',
  'c#': 'csharp',
  c: 'cpp',
  'c++': 'cpp',
  bash: 'shell',
  ci: 'shell',
}

const USES_REACT = /\bfrom ['"]react(?:-[\w-]+)?['"/]|\buse(?:Effect|Memo|Callback)\(/
const INTERPRETERS: [RegExp, Stack][] = [
  [/\b(?:ba|da|z|k)?sh\b/, 'shell'],
  [/\bpython/, 'python'],
  [/\bnode\b/, 'typescript'],
  [/\bruby\b/, 'ruby'],
]

export function stackNamed(typed: string): Stack | undefined {
  const name = typed.toLowerCase()
  return Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : STACKS.find((stack) => stack === name)
}

export function stackOf({ path, patch }: ChangedFile): Stack {
  const byPath = STACKS.find((stack) => PATHS[stack].test(path)) ?? 'general'
  if (byPath === 'typescript' && /[jt]s$/.test(path) && USES_REACT.test(patch)) return 'react'
  if (byPath !== 'general' || /\.[^/]*$/.test(path)) return byPath
  const shebang = /^[ +]#!.*/m.exec(patch)?.[0] ?? ''
  return INTERPRETERS.find(([name]) => name.test(shebang))?.[1] ?? 'general'
}
