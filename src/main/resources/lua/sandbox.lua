-- The trusted half of a worker, run in a fresh Lua state for every script. It talks to the server over the standard
-- streams (see Wire.java), so no Java object ever enters the state. The script sees only the table that
-- environment() builds. It shares the string library, hence the local copies and the absence of method calls on strings.
local pack, unpack, sub, find = string.pack, string.unpack, string.sub, string.find
local concat, spread, mathtype, getinfo = table.concat, table.unpack, math.type, debug.getinfo
local stdin, stdout = io.stdin, io.stdout

local MAX_DEPTH, MAX_BYTES = 100, 4 << 20

local lengths = setmetatable({}, { __mode = "k" }) -- of the tables that arrived as arrays, which may be empty or hold nils
local deferred = setmetatable({}, { __mode = "k" }) -- the fields of a table that are fetched on first use
local call

local function complete(t)
  local fields = deferred[t]
  if fields then
    for key in next, fields do local _ = t[key] end
  end
  return t
end

local DEFERRING = {
  __index = function(t, key)
    local handle = deferred[t][key]
    if handle then
      local value = call(handle)
      deferred[t][key] = nil
      rawset(t, key, value)
      return value
    end
  end,
  __pairs = function(t) return next, complete(t) end,
  __metatable = false,
}

local function decode(bytes, at)
  local tag = sub(bytes, at, at)
  at = at + 1
  if tag == "s" then return unpack(">s4", bytes, at) end
  if tag == "i" then return unpack(">i8", bytes, at) end
  if tag == "d" then return unpack(">d", bytes, at) end
  if tag == "t" or tag == "f" then return tag == "t", at end
  if tag == "n" then return nil, at end
  local number
  number, at = unpack(">I4", bytes, at)
  if tag == "c" then return function(...) return call(number, ...) end, at end
  local t = {}
  if tag == "a" then
    for index = 1, number do t[index], at = decode(bytes, at) end
    lengths[t] = number
    return t, at
  end
  for _ = 1, number do
    local key
    key, at = decode(bytes, at)
    if sub(bytes, at, at) == "z" then
      if not deferred[t] then deferred[setmetatable(t, DEFERRING)] = {} end
      deferred[t][key], at = unpack(">I4", bytes, at + 1)
    else
      t[key], at = decode(bytes, at)
    end
  end
  return t, at
end

-- A table's length if it is an array, and its number of entries.
local function measure(t)
  local count, last = 0, 0
  for key in next, t do
    count = count + 1
    if mathtype(key) ~= "integer" or key < 1 then last = nil elseif last and key > last then last = key end
  end
  local arrived = lengths[t]
  return last and (last == count and count > 0 or arrived and last <= arrived) and last, count
end

local function encode(values, length)
  local parts, size = {}, 0
  local function emit(part)
    size = size + #part
    if size > MAX_BYTES then error("the arguments of a library call are over the limit of 4 MiB", 0) end
    parts[#parts + 1] = part
  end
  local function write(value, depth)
    local kind = mathtype(value == nil and "" or value) or type(value)
    if kind == "string" then emit(pack(">c1s4", "s", value))
    elseif kind == "integer" then emit(pack(">c1i8", "i", value))
    elseif kind == "float" then emit(pack(">c1d", "d", value))
    elseif kind == "boolean" then emit(value and "t" or "f")
    elseif kind == "nil" then emit("n")
    elseif kind ~= "table" then error("a " .. kind .. " cannot be passed to a library call", 0)
    elseif depth > MAX_DEPTH then error("a table contains itself, or is nested more than 100 deep", 0)
    else
      local last, count = measure(complete(value))
      emit(pack(">c1I4", last and "a" or "m", last or count))
      if last then
        for index = 1, last do write(rawget(value, index), depth + 1) end
      else
        for key, field in next, value do
          write(key, depth + 1)
          write(field, depth + 1)
        end
      end
    end
  end
  emit(pack(">c1I4", "a", length))
  for index = 1, length do write(values[index], 1) end
  return concat(parts)
end

local function receive()
  local header = stdin:read(4)
  return header and stdin:read((unpack(">I4", header)))
end

-- A finaliser can run, and memory or stack can run out, in the middle of an exchange. Were the streams left out of
-- step, one script could feed the next. So exchanges do not nest, and one that does not end retires the worker.
local exchanging = false

local function exchange(kind, body, answered)
  if exchanging then error("the library cannot be used here", 0) end
  exchanging = true
  stdout:write(pack(">c1s4", kind, body))
  stdout:flush()
  local reply = answered and receive()
  exchanging = false
  return reply
end

function call(...)
  local reply = decode(exchange("C", encode({ ... }, select("#", ...)), true), 1)
  if not reply[1] then error(reply[2], 0) end
  return spread(reply, 2, lengths[reply])
end

local REFUSAL = { __tostring = function(refusal) return refusal.message end, __metatable = false }
local refusals = setmetatable({}, { __mode = "k" })

local function fail(message)
  local refusal = setmetatable({ message = tostring(message) }, REFUSAL)
  refusals[refusal] = true
  error(refusal)
end

local function environment(globals, room)
  local env = globals
  for _, name in ipairs({
    "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget", "rawlen",
    "rawset", "select", "setmetatable", "tonumber", "tostring", "type", "xpcall", "coroutine", "math", "string", "table",
    "utf8",
  }) do
    env[name] = _G[name]
  end
  string.dump = nil
  env._G = env

  function env.load(chunk, name, _, own) return load(chunk, name, "t", own or env) end

  function env.print(...)
    if room < 0 then return end
    local words = { ... }
    for index = 1, select("#", ...) do words[index] = tostring(words[index]) end
    local line = sub(concat(words, "\t") .. "\n", 1, room + 1)
    room = room - #line
    exchange("P", line)
  end

  local loaded = { hook = { fail = fail }, coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
  function env.require(name)
    if not loaded[name] then
      local module = call(0, name)
      loaded[name] = type(module) == "string" and assert(load(module, "=" .. name, "t", env))() or module
    end
    return loaded[name]
  end
  return env
end

local function run(name, source, globals, room)
  local script, mistake = load(source, "=" .. name, "t", globals and environment(globals, room))
  if not script then return "ERROR", mistake end
  if not globals then return "PASSED", "" end
  local place
  local passed, failure = xpcall(script, function(raised)
    for level = 2, 200 do
      local frame = getinfo(level, "Sl")
      if not frame then break end
      if frame.source == "=" .. name then
        place = { frame.short_src .. ":", frame.currentline }
        break
      end
    end
    return raised
  end)
  if passed then return "PASSED", "" end
  local described, message = pcall(tostring, failure)
  message = described and message or "an error that cannot be shown"
  if not place and message == "not enough memory" then return "OUT_OF_MEMORY", "" end
  local where = place and place[1] .. place[2] or name
  if refusals[failure] then return "REFUSED", sub(message, 1, 4000) .. (#message > 4000 and "..." or "") .. " (" .. where .. ")" end
  if not (place and find(message, place[1], 1, true) == 1) then message = where .. ": " .. message end
  return "ERROR", sub(message, 1, 4000) .. (#message > 4000 and "..." or "")
end

-- Waits for a script. The worker starts to watch memory, and then calls the result.
local request = receive()
return request and function()
  local status, message = run(spread(decode(request, 1), 1, 4))
  if exchanging then status = "OUT_OF_MEMORY" end
  exchanging = true
  return pack(">c1s4", "D", encode({ status, message }, 2))
end
