// Headless Neovim with the plugin. Each line of its input is Lua, and is answered with a line of JSON.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { needs, onPath } from './needs.ts'
import { ROOT, until } from './world.ts'

const NEOVIM = onPath(process.env.NVIM_PATH ?? 'nvim')

export const withNeovim = needs('Neovim (set NVIM_PATH)', NEOVIM)

const LISTENER = `
said = {}
vim.notify = function(message) table.insert(said, message) end
function pane(name)
  local buffer = vim.fn.bufnr('^dailies://' .. name .. '$')
  return buffer < 0 and '' or table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\\n')
end
vim.fn.stdioopen({ on_stdin = function(channel, lines)
  if lines[1] == '' then return end
  local ok, value = pcall(loadstring(vim.json.decode(lines[1])))
  vim.fn.chansend(channel, vim.json.encode({ ok = ok, value = value, error = vim.v.errmsg }) .. '\\n')
end })`

/** The lines that the docs give for lazy.nvim, called as it calls them. */
function installing(options) {
  const [, spec] = /```lua\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/changes.md'), 'utf8'))
  return `local spec = ${spec.replace(/setup\(.*\)/, `setup(${options})`)}spec.config({ dir = ${JSON.stringify(ROOT)} })`
}

export function startNeovim(project, options = '{}') {
  const { world } = project
  const init = project.write(
    join(world.folder, `init-${world.children.size}.lua`),
    installing(options) + LISTENER,
  )
  const args = ['--headless', '--noplugin', '-n', '-i', 'NONE', '-u', init]
  const { child, output } = world.start(NEOVIM, args, { cwd: project.path, input: null })
  let asked = 0
  async function lua(code) {
    const position = asked++
    child.stdin.write(`${JSON.stringify(code)}\n`)
    const answer = await until(
      () => output.stdout.split('\n').slice(0, -1)[position],
      `Neovim to run ${code}`,
    )
    const { ok, value, error } = JSON.parse(answer)
    assert.ok(ok, value)
    assert.equal(error, '')
    return value
  }
  const get = (expression) => lua(`return ${expression}`)
  return {
    child,
    get,
    command: (line) => lua(`vim.cmd(${JSON.stringify(line)})`),
    press: (keys) =>
      lua(`vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes('${keys}', true, true, true), 'x', false)`),
    shows: (pane, pattern) =>
      until(async () => pattern.test(await get(`pane('${pane}')`)), `${pane} to show ${pattern}`),
  }
}
