// For calling a review's scope in this process: it takes on a throwaway world's environment.
import { rmSync } from 'node:fs'
import { after } from 'node:test'
import { replaceEnvironment } from './agents.ts'
import { World } from './world.ts'

export const world = new World()
replaceEnvironment(world.env)
after(() => rmSync(world.folder, { recursive: true, force: true }))

let made = 0

export function writeAll(project, files) {
  for (const [name, content] of Object.entries(files)) project.write(name, content)
}

export function commitAll(project, message, files = {}) {
  writeAll(project, files)
  project.git('add', '-A')
  project.git('commit', '-q', '--allow-empty', '-m', message)
  return project.git('rev-parse', 'HEAD').trim()
}

/** With `files` on `main`, and a new branch `work` checked out. */
export function projectWith(files) {
  const project = world.project(`project ${++made}`)
  commitAll(project, 'Begin', files)
  project.git('checkout', '-q', '-b', 'work')
  return project
}

export function optionsFor({ path }, more = {}) {
  return { target: path, worktree: false, ignorePaths: [], copy: [], ...more }
}
