-- What the review tab shows, and its keys.
local cli = require('dailies.cli')
local files = require('dailies.files')
local panes = require('dailies.panes')
local queue = require('dailies.queue')

local api = vim.api
local M = {}

--- While the tab is open: its panes, and what is selected and shown.
local view

local function is_open()
  if view and not panes.are_whole(view) then
    M.close()
  end
  return view ~= nil
end

local function edit_at(row)
  return queue.edits[#queue.edits + 1 - row]
end

local function row_of(edit)
  local name = edit.path:match('[^/]*$'):gsub('%c', '?')
  local clock = os.date('%H:%M', edit.timestamp / 1000)
  return ('%s %s %s %s'):format(edit.seen and ' ' or '•', clock, edit.action:sub(1, 1):upper(), name)
end

--- One command runs at a time, so holding a key down starts no crowd of them.
local function load_diff()
  local edit, asked = view.selected, view
  if not edit then
    view.loaded = nil
    return panes.write(view.diff, {})
  end
  local wanted = view.by_file and edit.id .. queue.edits[#queue.edits].id or edit.id
  if view.loading or view.loaded == wanted then
    return
  end
  view.loading = true
  cli.run({ edit.id, view.by_file and '--by-file' or '--patch' }, function(lines, problem)
    if is_open() and view == asked then
      view.loading, view.loaded = false, wanted
      panes.write(view.diff, lines or vim.split(problem, '\n'))
      api.nvim_win_set_cursor(view.diff.window, { 1, 0 })
      load_diff()
    end
  end)
end

local function show(row)
  view.row, view.selected = row, edit_at(row)
  api.nvim_win_set_cursor(view.sidebar.window, { row, 0 })
  local modes = ('follow:%s  diff:%s'):format(view.following and 'on' or 'paused', view.by_file and 'file' or 'edit')
  panes.write(view.status, { ('dailies  %s  %s'):format(modes, queue.summary()) })
  load_diff()
end

function M.refresh()
  if not is_open() then
    return
  end
  local rows, selected_row = {}, 1
  for row = 1, #queue.edits do
    rows[row] = row_of(edit_at(row))
    if not view.following and view.selected and edit_at(row).id == view.selected.id then
      selected_row = row
    end
  end
  view.following = view.following or (#rows == 0 and view.selected ~= nil)
  panes.write(view.sidebar, #rows > 0 and rows or { 'No edits yet' })
  show(selected_row)
end

local function move_to(row)
  row = math.max(1, math.min(row, #queue.edits))
  if row ~= view.row then
    view.following = false
    show(row)
  end
end

--- Goes back to the tab that the person came from, so that a file never replaces a pane.
function M.leave()
  if not view or api.nvim_get_current_tabpage() ~= view.tab then
    return
  end
  local previous = vim.fn.tabpagenr('#')
  vim.cmd(previous > 0 and 'tabnext ' .. previous or vim.fn.tabpagenr('$') > 1 and 'tabprevious' or 'tabnew')
end

local function open_selected()
  local edit = view.selected
  if edit and not (edit.file and vim.fn.filereadable(edit.file) == 1) then
    vim.notify('dailies: That file is not here any more.')
  elseif edit then
    M.leave()
    files.open(edit.file, edit.line)
  end
end

local function toggle_follow()
  view.following = not view.following
  show(view.following and 1 or view.row)
end

local function jump_to_hunk(flags)
  api.nvim_win_call(view.diff.window, function()
    if vim.fn.search('^@@', flags) > 0 then
      vim.cmd('normal! zt')
    end
  end)
end

local KEYS = {
  j = { 'Older edit', function() move_to(view.row + vim.v.count1) end },
  k = { 'Newer edit', function() move_to(view.row - vim.v.count1) end },
  ['<Tab>'] = { 'Next edit, going round', function() move_to(view.row % math.max(1, #queue.edits) + 1) end },
  ['<CR>'] = { 'Open the file', open_selected },
  f = { 'Follow the newest, or pause', toggle_follow },
  p = { 'Follow the newest, or pause', toggle_follow },
  [']c'] = { 'Next hunk', function() jump_to_hunk('W') end },
  ['[c'] = { 'Previous hunk', function() jump_to_hunk('bW') end },
  a = { 'All edits to the file, or this one', function()
    view.by_file = not view.by_file
    show(view.row)
  end },
  s = { 'Mark as seen, or not', function()
    local edit = view.selected
    return edit and cli.json({ edit.id, edit.seen and '--mark-unseen' or '--mark-seen' })
  end },
  c = { 'Clear the queue', function() return edit_at(1) and cli.json({ '--clear', edit_at(1).id }) end },
  q = { 'Close the tab', function() M.close() end },
}

local function bind(pane, key)
  vim.keymap.set('n', key, function()
    if is_open() then
      KEYS[key][2]()
    end
  end, { buffer = pane.buffer, nowait = true, desc = KEYS[key][1] })
end

local function create()
  view = vim.tbl_extend('error', panes.create(), { following = true })
  for key in pairs(KEYS) do
    bind(view.sidebar, key)
  end
  for _, key in ipairs({ '<Tab>', '<CR>', ']c', '[c', 'q' }) do
    bind(view.diff, key)
  end
  api.nvim_create_autocmd('CursorMoved', {
    buffer = view.sidebar.buffer,
    callback = function()
      if is_open() then
        move_to(api.nvim_win_get_cursor(view.sidebar.window)[1])
      end
    end,
  })
  M.refresh()
end

function M.open()
  if is_open() then
    api.nvim_set_current_win(view.sidebar.window)
  else
    create()
  end
end

--- Changing windows would end an insert, a selection or a command line, so this waits for Normal mode.
function M.open_behind()
  if is_open() then
    return
  end
  local mode = api.nvim_get_mode()
  if mode.blocking or not vim.tbl_contains({ 'n', 'nt' }, mode.mode) or vim.fn.getcmdwintype() ~= '' then
    return vim.defer_fn(M.open_behind, 500)
  end
  local window = api.nvim_get_current_win()
  create()
  api.nvim_set_current_win(window)
end

function M.close()
  local closing = view
  view = nil
  panes.close(closing)
end

return M
