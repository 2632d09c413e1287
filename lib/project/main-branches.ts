// Which branch is a project's main one, here and on its remotes.
import { tryGit } from './git.ts'

export const USUAL_NAMES = ['main', 'master', 'trunk']
const REMOTES = ['origin', 'upstream']

export interface MainBranches {
  name: string
  /** The commit of the local branch and of each remote's, by ref. Work that is in any of them has landed. */
  tips: Map<string, string>
}

export function refsNamed(name: string): string[] {
  return [`refs/heads/${name}`, ...REMOTES.map((remote) => `refs/remotes/${remote}/${name}`)]
}

/** The name is the user's setting, or origin's default, or a usual one, or that of the only branch. */
export function mainBranchesOf(root: string, configured?: string): MainBranches | undefined {
  const list = (patterns: readonly string[]): string[][] =>
    (tryGit(root, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...patterns]) ?? '')
      .split('\n')
      .flatMap((line) => (line ? [line.split(' ')] : []))
  const among = (refs: readonly string[][], name: string): MainBranches | undefined => {
    const own = refs.filter(([ref = '']) => refsNamed(name).includes(ref))
    return own.length > 0 ? { name, tips: new Map(own.map(([ref = '', tip = '']) => [ref, tip])) } : undefined
  }
  if (configured) return among(list(refsNamed(configured)), configured)

  const refs = list(['refs/remotes/origin/HEAD', ...USUAL_NAMES.flatMap(refsNamed)])
  const byOrigin = refs.find(([, , target]) => target)?.[2]?.replace('refs/remotes/origin/', '')
  if (byOrigin) return among(USUAL_NAMES.includes(byOrigin) ? refs : list(refsNamed(byOrigin)), byOrigin)
  const usual = USUAL_NAMES.map((name) => among(refs, name)).find(Boolean)
  if (usual) return usual
  const branches = list(['--count=2', 'refs/heads'])
  const only = branches.length === 1 ? branches[0]?.[0]?.replace('refs/heads/', '') : undefined
  return only === undefined ? undefined : among(branches, only)
}
