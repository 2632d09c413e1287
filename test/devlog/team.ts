// A clone, its origin, and another clone in which a colleague, or the host's merge button, works.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { createWorld, Project } from '../support/world.ts'

export const SESSION = { session: 'agent' }

export function sh(project, script) {
  const options = { cwd: project.path, env: project.world.env, encoding: 'utf8', stdio: 'pipe' } as const
  return execFileSync('sh', ['-ec', script], options).trim()
}

/** A line of shell that commits one more line in a file. */
export const commit = (file, subject) =>
  `echo "${subject}" >> ${file}; git add ${file}; git commit -qm "${subject}"`

export function createTeam(t) {
  const world = createWorld(t)
  const [project, other] = ['game', 'other'].map((name) => new Project(world, join(world.home, name)))
  sh(
    new Project(world, world.home),
    `git init -q --bare -b main origin.git; git clone -q origin.git other; cd other
     git config user.name colleague; git config user.email colleague@example.com
     seq 1 20 > shared.txt; git add .; git commit -qm Start; git push -q origin HEAD:main; cd ..
     git clone -q origin.git game; cd game; git config user.name dev; git config user.email dev@example.com`,
  )
  let count = 0
  return {
    world,
    project,
    other,
    colleaguePushes: () =>
      sh(other, `git pull -q --rebase; ${commit('theirs.txt', `Theirs ${++count}`)}; git push -q`),
    /** Gives the entry's issue and the subjects of its commits, having checked that each is on the main branch. */
    entry: async (args = [], options = {}) => {
      const { post } = await project.json(['devlog add', '-t', 'Done', ...args], options)
      for (const { sha } of post.devlog.commits)
        sh(
          project,
          `git merge-base --is-ancestor ${sha} main || git merge-base --is-ancestor ${sha} origin/main`,
        )
      return [post.issue, ...post.devlog.commits.map(({ subject }) => subject)]
    },
    refusal: async (args = [], options = {}) => {
      const { status, stderr } = await project.run(['devlog', 'add', '-t', 'Done', ...args], options)
      return status === 0 ? 'it was recorded' : stderr
    },
  }
}
