-- Runs `dailies changes`, never through a shell.
local options = require('dailies.options')

local M = {}

local scripts = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h')

local function program()
  if options.command then
    return options.command
  end
  -- The copy beside this plugin builds itself on first use.
  return vim.fn.executable('dailies') == 1 and 'dailies' or scripts .. '/bin/dailies'
end

function M.report(message)
  vim.notify(message, vim.log.levels.ERROR)
end

--- Neovim's own folder, whatever :lcd and :tcd say.
function M.folder()
  return vim.fn.getcwd(-1, -1)
end

--- Calls `on_lines` with whole lines as they come, and `on_end` with what went wrong, if anything. Gives the job.
function M.start(args, on_lines, on_end)
  if vim.fn.executable(program()) == 0 then
    on_end(('dailies: Cannot run %s. See :help dailies-options.'):format(program()))
    return nil
  end
  local partial, errors = '', ''
  return vim.fn.jobstart(vim.list_extend({ program(), 'changes' }, args), {
    cwd = M.folder(),
    stdin = 'null',
    stderr_buffered = true,
    on_stdout = function(_, lines)
      lines[1] = partial .. lines[1]
      partial = table.remove(lines)
      on_lines(lines)
    end,
    on_stderr = function(_, lines)
      errors = vim.trim(table.concat(lines, '\n'))
    end,
    on_exit = function(_, status)
      on_end(status ~= 0 and (errors ~= '' and errors or 'dailies: It ended with status ' .. status) or nil)
    end,
  })
end

--- Calls `done` with the whole output, or with nothing and what went wrong.
function M.run(args, done)
  local output = {}
  return M.start(args, function(lines)
    vim.list_extend(output, lines)
  end, function(problem)
    done(not problem and output or nil, problem)
  end)
end

--- Waits for the command, which CTRL-C interrupts. Gives nothing after a failure, which it reports.
function M.json(args)
  local result
  local job = M.run(vim.list_extend({ '--json' }, args), function(output, problem)
    if output then
      result = vim.json.decode(output[1])
    else
      M.report(problem)
    end
  end)
  vim.fn.jobwait({ job })
  return result
end

return M
