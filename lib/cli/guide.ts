import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { print } from '../config/output.ts'
import { installRoot } from '../config/paths.ts'

/** The skill is the guide, for agents that have no skills. */
export function run(): void {
  const skill = readFileSync(join(installRoot, '.claude-plugin/skills/dailies/SKILL.md'), 'utf8')
  print(skill.slice(skill.indexOf('\n# ')).trim())
}
