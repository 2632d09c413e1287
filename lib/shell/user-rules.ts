import { matchesReadPatterns } from './read-patterns.ts'
import { MANAGED_DIR, readRuleLists, settingsFiles, type Where } from './settings-files.ts'

export interface UserRules {
  restrictsCommand(command: string): boolean
  restrictsRead(path: string): boolean
}

/**
 * The user's deny and ask rules. The client checks only the rewritten command, and does not know that
 * `dailies show` reads files, so without these a rewrite or an approval would get around them.
 */
export function readUserRules(where: Where, managedDir: string = MANAGED_DIR): UserRules {
  const files = settingsFiles(where, managedDir).map((file) => ({ ...file, lists: readRuleLists(file.path) }))
  const commandPatterns = files.flatMap(({ lists = [] }) => patternsFor('Bash', lists.flat(), '*'))
  const current = [where.cwd, where.projectDir]
  return {
    restrictsCommand: (command) => commandPatterns.some((pattern) => matchesCommand(pattern, command.trim())),
    restrictsRead: (path) =>
      files.some(({ lists, anchors: settings }) => {
        // A broken file may hold any rule. Not approving costs only a prompt.
        if (!lists) return true
        const anchors = { home: where.home, settings, current }
        return lists.some((rules) => matchesReadPatterns(patternsFor('Read', rules, '//**'), anchors, path))
      }),
  }
}

/** What stands in the brackets of each rule for a tool. A bare tool name covers `everything`. */
function patternsFor(tool: string, rules: string[], everything: string): string[] {
  return rules.flatMap((rule) => {
    const [, name, pattern] = /^([^(]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? []
    if (!name || !matchesWildcards(name, tool)) return []
    return !pattern || pattern === '*' ? everything : pattern.replace(/\\([()])/g, '$1')
  })
}

/** `ls:*` means `ls *`, and both also cover a bare `ls`. */
function matchesCommand(pattern: string, command: string): boolean {
  const spaced = pattern.trim().replace(/:\*$/, ' *')
  // Commands arrive as plain words, so a rule's own quotes are tried both ways.
  return [spaced, spaced.replace(/["']/g, '')].some(
    (form) =>
      matchesWildcards(form, command) || (form.endsWith(' *') && matchesWildcards(form, `${command} `)),
  )
}

/** A regular expression would backtrack for ages on a long command and a rule with several stars. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'))
  const last = middle.pop()
  if (last === undefined) return text === first
  if (!text.startsWith(first)) return false
  let at = first.length
  for (const piece of middle) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.length - last.length >= at && text.endsWith(last)
}
