local cli = require('dailies.cli')
local files = require('dailies.files')
local options = require('dailies.options')
local queue = require('dailies.queue')
local review = require('dailies.review')

local M = {}

local OPTION_TYPES = { width = 'number', auto_open = 'boolean', command = 'string' }

--- The tab opens by itself only once, so that closing it is final.
local has_opened = false

local function on_change(has_news)
  if has_news and options.auto_open and not has_opened then
    has_opened = true
    review.open_behind()
  end
  review.refresh()
end

function M.setup(given)
  for name, value in pairs(given or {}) do
    if not OPTION_TYPES[name] then
      error(('dailies: There is no option "%s". See :help dailies-options.'):format(name), 0)
    elseif type(value) ~= OPTION_TYPES[name] then
      error(('dailies: The option "%s" takes a %s.'):format(name, OPTION_TYPES[name]), 0)
    end
    options[name] = value
  end
end

--- Without `auto_open`, no process runs until a command needs one.
function M.listen()
  if options.auto_open or queue.is_running() then
    queue.follow(on_change)
  end
end

function M.open()
  has_opened = true
  queue.follow(on_change)
  review.open()
end

local function going(step)
  return function()
    review.leave()
    files.go(step)
  end
end

M.next, M.previous, M.last = going(1), going(-1), going(nil)

function M.quickfix()
  local entries = files.changed()
  if entries then
    review.leave()
    vim.fn.setqflist({}, ' ', { title = 'Dailies', items = entries })
    vim.cmd('copen')
  end
end

function M.clear()
  local cleared = cli.json({ '--clear' })
  if cleared then
    vim.notify(('dailies: Cleared %d from the queue.'):format(#cleared.ids))
  end
end

function M.status()
  queue.follow(on_change)
  vim.wait(5000, function()
    return queue.counts ~= nil or queue.problem ~= nil
  end, 10)
  vim.notify(('dailies  %s  %s'):format(cli.folder(), queue.summary()))
end

return M
