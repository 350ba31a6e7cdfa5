-- open.lua FILE: as open.mjs, in LuaJIT. The time is the processor's.
---@return number
local function peak_bytes()
  return assert(io.open("/proc/self/status")):read("*a"):match("VmHWM:%s*(%d+)") * 1024
end

local start, memory = os.clock(), peak_bytes()
local file, is_json = assert(io.open(arg[1], "rb")), arg[1]:find("%.json$")
local size = file:seek("end")
file:seek("set")
local game = not is_json and require("game")
local weapons = (is_json and require("cjson").decode or game.open)(file:read(size)).weapons
local fields = 0
for i = 0, 99 do
  local weapon = weapons[i * 7919 % (is_json and #weapons or weapons:count()) + 1]
  if not is_json then weapon = weapons:find(weapon.id) end
  for _ in (is_json and pairs or game.fields)(weapon) do fields = fields + 1 end
end
assert(fields == 1400)
print(string.format("[%f, %d]", os.clock() - start, peak_bytes() - memory))
