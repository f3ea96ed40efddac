-- Starts symlink manifest exports. The server writes them and keeps them current, so the client that lakeFS's
-- scripts pass in is accepted and not used.
local exports = require("catalogexport/exports")

local M = {}

function M.export(options)
  return exports.create("symlink", options)
end

M.status = exports.status

function M.export_s3(_, given, event, options)
  local name = exports.table_name(given)
  local base = options and options.export_base_uri
  local location = base and table.concat({ (base:gsub("/$", "")), event.catalog, event.schema, name }, "/")
  local protocol, bucket, key = M.export({ table = name, location = location }).location:match("^(%w+)://([^/]*)/(.*)$")
  return { location = { protocol = protocol, bucket = bucket, key = key } }
end

return M
