// Becomes dist/dailies.cjs. It runs the bundle with V8's compiled code from an earlier run of the same command,
// which Node 20 cannot do by itself. Compiling is otherwise a third of a command's own time.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs'
import { Script } from 'node:vm'

/** The bundle's first file. Every file's name holds a hash of its content. */
declare const ENTRY: string

type Wrapper = (exports: object, load: (id: string) => unknown, folder: string) => void

const folder = `${import.meta.dirname}/program`
const [, , command = '', hook = ''] = process.argv
// V8 refuses code that was compiled under other flags.
const purpose = [command === 'hook' ? hook : command, ...process.execArgv]
  .join('')
  .replace(/[^a-z]/g, '')
  .slice(0, 30)
const loaded = new Map<string, object>()
const uncached = new Map<string, Script>()

/** Beside the code and never in the store, which a sandboxed command may be allowed to write. */
function saveCompiled(status: number): void {
  // A refused command has run too little of its code to be worth keeping.
  if (status === 1 || uncached.size === 0) return
  try {
    mkdirSync(`${folder}/compiled`, { recursive: true })
    accessSync(`${folder}/compiled`, constants.W_OK)
    for (const [path, script] of uncached) {
      writeFileSync(`${path}.${process.pid}`, script.createCachedData())
      renameSync(`${path}.${process.pid}`, path)
    }
  } catch {
    // A read-only install compiles each time.
  }
}

function load(id: string): unknown {
  if (!id.startsWith('./')) return process.getBuiltinModule(id)
  const known = loaded.get(id)
  if (known) return known
  const filename = `${folder}/${id.slice(2)}`
  const compiled = `${folder}/compiled/${id.slice(2)}.${purpose}.${process.version}`
  const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined
  const source = `(function (exports, require, __dirname) {${readFileSync(filename, 'utf8')}\n})`
  const script = new Script(source, { filename, cachedData })
  if (!cachedData || script.cachedDataRejected) uncached.set(compiled, script)
  const exports = {}
  loaded.set(id, exports)
  ;(script.runInThisContext() as Wrapper)(exports, load, folder)
  return exports
}

process.once('exit', saveCompiled)
if (typeof process.getBuiltinModule === 'function') load(`./${ENTRY}`)
else {
  console.error(`dailies: It needs Node.js 20.19 or later, and this is ${process.version}.`)
  process.exitCode = 1
}
