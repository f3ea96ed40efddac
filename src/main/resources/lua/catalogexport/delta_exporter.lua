-- Starts Delta log exports. The server writes them and keeps them current, so the writers and clients that
-- lakeFS's scripts pass in are accepted and not used.
local exports = require("catalogexport/exports")

local M = {}

function M.export(options)
  return exports.create("delta", options)
end

M.status = exports.status

-- A first version beyond any log's last, so that no commit is read.
local NO_COMMITS = 1 << 52

local function metadata(name)
  local ref, path = action.schema, "tables/" .. name
  if exports.is_event_table(name) then ref, path = action.commit_id, "" end
  return (select(2, require("formats").delta_client().get_table(action.catalog, ref, path, NO_COMMITS)))
end

function M.export_delta_log(_, tables)
  local results = {}
  for _, given in ipairs(tables) do
    local name = exports.table_name(given)
    results[given] = { path = M.export({ table = name }).location, metadata = metadata(name) }
  end
  return results
end

-- An event changes one table.
function M.changed_table_defs(tables)
  local changed = {}
  for _, given in ipairs(tables) do
    if exports.is_event_table(exports.table_name(given)) then changed[#changed + 1] = given end
  end
  return changed
end

return M
