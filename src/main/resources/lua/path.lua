-- The module `path`: object keys as text, with no file system behind them.
local strings = require("strings")
local path = {}

function path.default_separator() return "/" end

function path.parse(text, separator)
  separator = separator or "/"
  if strings.has_suffix(text, separator) then text = string.sub(text, 1, #text - #separator) end
  local parts = strings.split(text, separator)
  local name = parts[#parts] or ""
  return { parent = string.sub(text, 1, #text - #name), base_name = name }
end

function path.join(separator, ...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    local part = parts[index] .. ""
    if index > 1 and strings.has_prefix(part, separator) then part = string.sub(part, #separator + 1) end
    if index < parts.n and not strings.has_suffix(part, separator) then part = part .. separator end
    parts[index] = part
  end
  return table.concat(parts)
end

function path.is_hidden(text, separator, prefix)
  for _, name in ipairs(strings.split(text, separator or "/")) do
    if strings.has_prefix(name, prefix or "_") then return true end
  end
  return false
end

function path.extract_dir_name(text)
  local parent = string.match(text, "^(.*)/")
  return parent == "" and "/" or parent or "."
end

return path
