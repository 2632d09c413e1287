-- A copy of the queue, kept by `dailies changes --follow --json`.
local cli = require('dailies.cli')

--- `edits` has the oldest first. `counts` is nil until they have all arrived.
local M = { edits = {}, counts = nil, problem = nil }

local current

local function set_of(ids)
  local set = {}
  for _, id in ipairs(ids) do
    set[id] = true
  end
  return set
end

local apply = {}

function apply.edit(event)
  table.insert(M.edits, event.edit)
end

function apply.clear(event)
  local gone = set_of(event.ids)
  M.edits = vim.tbl_filter(function(edit)
    return not gone[edit.id]
  end, M.edits)
end

function apply.seen(event)
  local marked = set_of(event.ids)
  for _, edit in ipairs(M.edits) do
    if marked[edit.id] then
      edit.seen = event.seen
    end
  end
end

function apply.counts(event)
  M.counts = event
end

function M.is_running()
  return current ~= nil
end

--- Starts, or starts again in another folder. `on_change` is told whether an edit has just been made.
function M.follow(on_change)
  if current and current.folder == cli.folder() then
    return
  end
  if current then
    vim.fn.jobstop(current.job)
  end
  local run, has_news = { folder = cli.folder() }, false
  current, M.edits, M.counts, M.problem = run, {}, nil, nil

  local function take(line)
    local event = vim.json.decode(line)
    has_news = has_news or (event.type == 'edit' and M.counts ~= nil)
    if apply[event.type] then
      apply[event.type](event)
    end
    if event.type == 'counts' then
      on_change(has_news)
      has_news = false
    end
  end

  run.job = cli.start({ '--follow', '--json' }, function(lines)
    for _, line in ipairs(current == run and lines or {}) do
      take(line)
    end
  end, function(problem)
    if current == run and vim.v.exiting == vim.NIL then
      current, M.problem = nil, problem or 'dailies: It stopped.'
      on_change(false)
    end
  end)
end

function M.summary()
  if M.problem then
    return (M.problem:gsub('%s+', ' '))
  elseif not M.counts then
    return 'starting'
  end
  return ('edits:%d  files:%d  unseen:%d'):format(M.counts.edits, M.counts.files, M.counts.unseen)
end

return M
