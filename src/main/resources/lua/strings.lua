-- The module `strings`. Every argument is plain text, never a pattern.
local strings = {}

function strings.split(text, separator)
  local parts, from = {}, 1
  if separator == "" then
    for character in string.gmatch(text, utf8.charpattern) do parts[#parts + 1] = character end
    return parts
  end
  while true do
    local first, last = string.find(text, separator, from, true)
    parts[#parts + 1] = string.sub(text, from, first and first - 1)
    if not first then return parts end
    from = last + 1
  end
end

function strings.trim(text)
  local first = string.find(text, "%S")
  return first and string.match(text, ".*%S", first) or ""
end

function strings.replace(text, old, new, most)
  local limit = most and most >= 0 and most or nil
  if old == "" then
    -- The empty text is found before every character and at the end.
    local parts = strings.split(text, "")
    parts[#parts + 1] = ""
    for index = 1, math.min(limit or #parts, #parts) do parts[index] = new .. parts[index] end
    return table.concat(parts)
  end
  local pattern = string.gsub(old, "%p", "%%%0")
  return (string.gsub(text, pattern, function() return new end, limit))
end

function strings.has_prefix(text, prefix) return string.sub(text, 1, #prefix) == prefix end

function strings.has_suffix(text, suffix) return suffix == "" or string.sub(text, -#suffix) == suffix end

function strings.contains(text, part) return string.find(text, part, 1, true) ~= nil end

return strings
