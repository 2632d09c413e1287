// Listed one by one: shiki's whole set would add 10 MB to the build.
import type { LanguageRegistration } from 'shiki/core'

interface Grammar {
  load: () => Promise<{ default: LanguageRegistration[] }>
  /** Extensions, whole file names and code fence labels, besides the grammar's own name. */
  names: string
}

export const GRAMMARS: Record<string, Grammar> = {
  c: { load: () => import('shiki/langs/c.mjs'), names: '' },
  cmake: { load: () => import('shiki/langs/cmake.mjs'), names: 'cmakelists.txt' },
  cpp: { load: () => import('./cpp-grammar.ts'), names: 'c++ cc cxx h hh hpp inl mm metal' },
  csharp: { load: () => import('shiki/langs/csharp.mjs'), names: 'cs c#' },
  css: { load: () => import('shiki/langs/css.mjs'), names: '' },
  dart: { load: () => import('shiki/langs/dart.mjs'), names: '' },
  docker: { load: () => import('shiki/langs/docker.mjs'), names: 'dockerfile' },
  gdresource: { load: () => import('shiki/langs/gdresource.mjs'), names: 'tscn tres' },
  gdscript: { load: () => import('shiki/langs/gdscript.mjs'), names: 'gd' },
  gdshader: { load: () => import('shiki/langs/gdshader.mjs'), names: '' },
  glsl: { load: () => import('shiki/langs/glsl.mjs'), names: 'vert frag geom comp vs fs' },
  go: { load: () => import('shiki/langs/go.mjs'), names: 'golang' },
  hlsl: { load: () => import('shiki/langs/hlsl.mjs'), names: 'fx cginc compute usf ush' },
  html: { load: () => import('shiki/langs/html.mjs'), names: 'htm vue svelte astro' },
  ini: { load: () => import('shiki/langs/ini.mjs'), names: 'cfg conf godot properties editorconfig' },
  java: { load: () => import('shiki/langs/java.mjs'), names: '' },
  javascript: { load: () => import('shiki/langs/javascript.mjs'), names: 'js mjs cjs' },
  json: {
    load: () => import('shiki/langs/json.mjs'),
    names: 'jsonc json5 jsonl ndjson geojson webmanifest gltf ipynb uproject asmdef',
  },
  kotlin: { load: () => import('shiki/langs/kotlin.mjs'), names: 'kt kts' },
  lua: { load: () => import('shiki/langs/lua.mjs'), names: 'luau' },
  make: { load: () => import('shiki/langs/make.mjs'), names: 'makefile mk' },
  markdown: { load: () => import('shiki/langs/markdown.mjs'), names: 'md mdx' },
  php: { load: () => import('shiki/langs/php.mjs'), names: '' },
  powershell: { load: () => import('shiki/langs/powershell.mjs'), names: 'ps1' },
  python: { load: () => import('shiki/langs/python.mjs'), names: 'py' },
  rust: { load: () => import('shiki/langs/rust.mjs'), names: 'rs' },
  scss: { load: () => import('shiki/langs/scss.mjs'), names: 'less' },
  shaderlab: { load: () => import('shiki/langs/shaderlab.mjs'), names: 'shader' },
  shellscript: { load: () => import('shiki/langs/shellscript.mjs'), names: 'sh bash zsh shell' },
  sql: { load: () => import('shiki/langs/sql.mjs'), names: '' },
  swift: { load: () => import('shiki/langs/swift.mjs'), names: '' },
  toml: { load: () => import('shiki/langs/toml.mjs'), names: '' },
  tsx: { load: () => import('shiki/langs/tsx.mjs'), names: 'jsx' },
  typescript: { load: () => import('shiki/langs/typescript.mjs'), names: 'ts mts cts' },
  wgsl: { load: () => import('shiki/langs/wgsl.mjs'), names: '' },
  xml: { load: () => import('shiki/langs/xml.mjs'), names: 'svg plist csproj xaml uxml tmx' },
  yaml: { load: () => import('shiki/langs/yaml.mjs'), names: 'yml unity prefab' },
  zig: { load: () => import('shiki/langs/zig.mjs'), names: '' },
}

/** The grammar for an extension, a file name or a code fence's label. */
export function grammarNamed(label: string): string | undefined {
  const name = label.toLowerCase()
  if (!name) return undefined
  return Object.entries(GRAMMARS).find(
    ([key, { names }]) => key === name || names.split(' ').includes(name),
  )?.[0]
}
