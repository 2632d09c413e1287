// The project as others get it: a git repository of the working tree, with nothing built or installed.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Project, ROOT } from './world.ts'

export function publishSources(world) {
  const repository = new Project(world, join(world.folder, 'published'))
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  })
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository.path, file))
  }
  repository.git('init', '-q', '-b', 'main')
  repository.git('add', '-A')
  repository.git('commit', '-q', '-m', 'Publish')
  return repository
}

/** Without the compiled code, whose files come and go as other tests run commands. */
export function copyBuild(to) {
  const compiled = join(ROOT, 'dist/program/compiled')
  cpSync(join(ROOT, 'dist'), join(to, 'dist'), { recursive: true, filter: (path) => path !== compiled })
}

/** Lets npm in the throwaway HOME use this machine's package cache, registry and certificates, and nothing else of it. */
export function lendPackageCache(world) {
  const settings = execFileSync('npm', ['config', 'get', 'cache', 'registry', 'cafile'], { encoding: 'utf8' })
  const given = settings.split('\n').filter((line) => !/=(null|undefined)$/.test(line))
  writeFileSync(
    join(world.home, '.npmrc'),
    [...given, 'prefer-offline=true', 'update-notifier=false', ''].join('\n'),
  )
  world.env.NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS
}
