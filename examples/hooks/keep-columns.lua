local hook = require("hook")

local function kind(t) return type(t) == "table" and t.type or t end

local function compare(old, new, path)
  if kind(old) ~= kind(new) then
    hook.fail(path .. " must stay " .. kind(old) .. ", not become " .. kind(new))
  elseif kind(old) == "array" then
    compare(old.elementType, new.elementType, path .. ".element")
  elseif kind(old) == "map" then
    compare(old.keyType, new.keyType, path .. ".key")
    compare(old.valueType, new.valueType, path .. ".value")
  elseif kind(old) == "struct" then
    local types = {}
    for _, field in ipairs(new.fields) do types[field.name] = field.type end
    for _, field in ipairs(old.fields) do
      local name = path .. "." .. field.name
      compare(field.type, types[field.name] or hook.fail(name .. " must not be dropped"), name)
    end
  end
end

if action.before then
  compare({ type = "struct", fields = action.before.columns }, { type = "struct", fields = action.after.columns }, action.table)
end
