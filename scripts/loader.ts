// Becomes dist/dailies.cjs. It runs the bundle with V8's compiled code from earlier runs of the same command,
// which Node 20 cannot do by itself. Compiling is otherwise a third of a command's own time.
import { readFileSync } from 'node:fs'
import { Script } from 'node:vm'
import { CodeCache, type Chunk } from './code-cache.ts'

/** The bundle's first file. Every file's name holds a hash of its content, and so of the names that it loads. */
declare const ENTRY: string

type Wrapper = (exports: object, load: (id: string) => unknown, folder: string) => void

const folder = `${import.meta.dirname}/program`
const [, , command = '', hook = ''] = process.argv
// V8 refuses code that was compiled under other flags.
const purpose = [command === 'hook' ? hook : command, ...process.execArgv]
  .join('')
  .replace(/[^a-z]/g, '')
  .slice(0, 30)
// Beside the code and never in the store, which a sandboxed command may be allowed to write.
const cache = new CodeCache(`${folder}/compiled`, `${ENTRY}.${purpose}.${process.version}`)
const loaded = new Map<string, { exports: object; source: string; script: Script }>()
let isIncomplete = false

function saveCompiled(status: number): void {
  // A refused command has run too little of its code to be worth keeping.
  if (status === 1 || !(isIncomplete || cache.isDue())) return
  cache.save(
    () =>
      new Map(
        [...loaded].map(([id, { source, script }]): [string, Chunk] => [
          id,
          { source, code: script.createCachedData() },
        ]),
      ),
  )
}

function load(id: string): unknown {
  if (!id.startsWith('./')) return process.getBuiltinModule(id)
  const known = loaded.get(id)
  if (known) return known.exports
  const filename = `${folder}/${id.slice(2)}`
  const cached = cache.read(id)
  const source =
    cached?.source ?? `(function (exports, require, __dirname) {${readFileSync(filename, 'utf8')}\n})`
  const script = new Script(source, { filename, cachedData: cached?.code })
  if (!cached || script.cachedDataRejected) isIncomplete = true
  const exports = {}
  loaded.set(id, { exports, source, script })
  ;(script.runInThisContext() as Wrapper)(exports, load, folder)
  return exports
}

process.once('exit', saveCompiled)
if (typeof process.getBuiltinModule === 'function') load(`./${ENTRY}`)
else {
  console.error(`dailies: It needs Node.js 20.19 or later, and this is ${process.version}.`)
  process.exitCode = 1
}
