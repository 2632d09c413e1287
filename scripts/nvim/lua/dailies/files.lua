-- Opening changed files. A name is never part of an Ex command, so nothing in it is expanded or run.
local cli = require('dailies.cli')

local M = {}

function M.open(path, line)
  local buffer = vim.fn.bufadd(path)
  vim.bo[buffer].buflisted = true
  local opened, problem = pcall(vim.cmd, ('buffer %d | checktime %d'):format(buffer, buffer))
  if not opened then
    return cli.report(problem)
  end
  vim.api.nvim_win_set_cursor(0, { math.min(line, vim.api.nvim_buf_line_count(0)), 0 })
end

--- As quickfix entries, the one that changed last first. Gives nothing when there are none, and says so.
function M.changed()
  local entries = cli.json({ '--quickfix' })
  if entries and #entries == 0 then
    return vim.notify('dailies: No changed files.')
  end
  return entries
end

--- Opens the file that is `step` places from the current one, or else the one that changed last.
function M.go(step)
  local entries = M.changed()
  if not entries then
    return
  end
  local here, target = vim.fn.resolve(vim.api.nvim_buf_get_name(0)), entries[1]
  for position, entry in ipairs(step and entries or {}) do
    if entry.filename == here then
      target = entries[(position - 1 + step) % #entries + 1]
    end
  end
  M.open(target.filename, target.lnum)
end

return M
