import { storePath } from '../config/paths.ts'
import { listFolder, readText } from '../config/private-files.ts'

export const REF_ROOT = 'refs/dailies'

/** The commit at the tip of each of a project's refs, by the ref's name. */
export type Tips = Record<string, string>

export function refName(project: string, writer: string): string {
  return `${REF_ROOT}/${project}/${writer}`
}

function looseTips(project: string): Tips {
  const tips: Tips = {}
  for (const writer of listFolder(storePath(REF_ROOT, project))) {
    if (writer.endsWith('.lock')) continue
    const ref = refName(project, writer)
    const tip = readText(storePath(ref))?.trim()
    if (tip) tips[ref] = tip
  }
  return tips
}

/** Read after the loose refs: `git pack-refs` writes this file before it deletes them. */
function packedTips(prefix: string): [ref: string, tip: string][] {
  const lines = readText(storePath('packed-refs'))?.split('\n') ?? []
  return lines
    .filter((line) => line.startsWith(prefix, 41))
    .map((line) => [line.slice(41), line.slice(0, 40)])
}

export function tipsOf(project: string): Tips {
  const loose = looseTips(project)
  return { ...Object.fromEntries(packedTips(`${REF_ROOT}/${project}/`)), ...loose }
}

export function tipsByProject(): Map<string, Tips> {
  const projects = new Map(listFolder(storePath(REF_ROOT)).map((project) => [project, looseTips(project)]))
  for (const [ref, tip] of packedTips(`${REF_ROOT}/`)) {
    const project = ref.split('/')[2] ?? ''
    projects.set(project, { [ref]: tip, ...projects.get(project) })
  }
  return new Map([...projects].filter(([, tips]) => Object.keys(tips).length > 0))
}

export function sameTips(a: Tips, b: Tips): boolean {
  return Object.keys({ ...a, ...b }).every((ref) => a[ref] === b[ref])
}
