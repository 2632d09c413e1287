if vim.g.loaded_dailies then
  return
end
vim.g.loaded_dailies = true

for name, command in pairs({
  Dailies = { 'open', 'Open the review tab' },
  DailiesNext = { 'next', 'Open the next changed file' },
  DailiesPrev = { 'previous', 'Open the previous changed file' },
  DailiesLast = { 'last', 'Open the file that changed last' },
  DailiesQuickfix = { 'quickfix', 'Put the changed files in the quickfix list' },
  DailiesClear = { 'clear', 'Empty the queue of edits' },
  DailiesStatus = { 'status', 'Say what is in the queue' },
}) do
  vim.api.nvim_create_user_command(name, function()
    require('dailies')[command[1]]()
  end, { desc = command[2] })
end

local group = vim.api.nvim_create_augroup('dailies', {})
local function listen()
  require('dailies').listen()
end
vim.api.nvim_create_autocmd('DirChanged', { group = group, pattern = 'global', callback = listen })
-- Deferred, so that a call to setup() comes first.
if vim.v.vim_did_enter == 1 then
  vim.schedule(listen)
else
  vim.api.nvim_create_autocmd('VimEnter', { group = group, callback = listen })
end
