// Looking at this machine's processes. Every test does so as it ends, and `ps` costs twenty times as much as /proc.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

const hasProc = process.platform === 'linux'

/** Empty for a process that has ended, or is another user's. */
function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8').replaceAll('\0', ' ')
  } catch {
    return ''
  }
}

/** Each running process whose command line or environment holds `text`: its id, then both. */
export function processesNaming(text) {
  const lines = hasProc
    ? readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .flatMap((pid) => {
          const command = procFile(pid, 'cmdline')
          return command ? `${pid} ${command}${procFile(pid, 'environ')}` : []
        })
    : execFileSync('ps', ['-Aww', '-E', '-o', 'pid=,command='], { maxBuffer: 2 ** 26 })
        .toString()
        .split('\n')
  return lines.filter((line) => line.includes(text))
}

export function isRunning(pid) {
  if (hasProc) return /^State:\s+[^Z\s]/m.test(procFile(pid, 'status'))
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z')
  } catch {
    return false
  }
}
