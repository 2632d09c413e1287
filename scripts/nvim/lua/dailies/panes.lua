-- The windows of the review tab: a sidebar, a diff, and a line of status below them.
local options = require('dailies.options')

local api = vim.api
local M = {}

local PLAIN = { number = false, relativenumber = false, signcolumn = 'no', wrap = false, spell = false, list = false }

local function fill_window(name, filetype, settings)
  local buffer = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buffer, 'dailies://' .. name)
  -- A diff holds any file's text, and none of it may set an option.
  for option, value in pairs({ modeline = false, modifiable = false, bufhidden = 'wipe', undolevels = -1 }) do
    vim.bo[buffer][option] = value
  end
  api.nvim_win_set_buf(0, buffer)
  vim.bo[buffer].filetype = filetype
  for option, value in pairs(vim.tbl_extend('force', PLAIN, { foldenable = false }, settings)) do
    vim.opt_local[option] = value
  end
  return { buffer = buffer, window = api.nvim_get_current_win() }
end

--- Makes the tab, and leaves the cursor in its sidebar.
function M.create()
  vim.cmd('$tab split')
  local panes = { tab = api.nvim_get_current_tabpage(), diff = fill_window('diff', 'diff', {}) }
  vim.cmd(('topleft %dvsplit'):format(options.width))
  panes.sidebar = fill_window('edits', 'dailies', { cursorline = true, winfixwidth = true })
  vim.cmd('botright 1split')
  panes.status = fill_window('status', 'dailies-status', { cursorline = false, winfixheight = true })
  api.nvim_set_current_win(panes.sidebar.window)
  return panes
end

local function each(panes)
  return ipairs({ panes.sidebar, panes.diff, panes.status })
end

function M.are_whole(panes)
  for _, pane in each(panes) do
    if not api.nvim_win_is_valid(pane.window) or api.nvim_win_get_buf(pane.window) ~= pane.buffer then
      return false
    end
  end
  return true
end

--- Their windows close with the buffers, and a window that now shows something else stays.
function M.close(panes)
  for _, pane in each(panes) do
    if api.nvim_buf_is_valid(pane.buffer) then
      api.nvim_buf_delete(pane.buffer, { force = true })
    end
  end
end

function M.write(pane, lines)
  vim.bo[pane.buffer].modifiable = true
  api.nvim_buf_set_lines(pane.buffer, 0, -1, false, lines)
  vim.bo[pane.buffer].modifiable = false
end

return M
