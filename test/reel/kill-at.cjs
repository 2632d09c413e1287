// Preloaded into `dailies`. KILL_AT=NAME kills it when that stage has done its work, an instant before the result is saved.
const fs = require('node:fs')

const { renameSync } = fs
fs.renameSync = (from, to) => {
  if (String(to).endsWith(`/stages/${process.env.KILL_AT}-1.json`)) process.kill(process.pid, 'SIGKILL')
  renameSync(from, to)
}
require('node:module').syncBuiltinESMExports()
