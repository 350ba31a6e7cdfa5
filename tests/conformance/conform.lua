-- The Lua runtime's part in run.py.
package.path = "code/?.lua"

local function bytes_of(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function text(value)
  return '"' .. value:gsub('[%c"\\]', function(c) return string.format("\\u%04x", c:byte()) end) .. '"'
end

local function dump(game, value, is_top)
  if type(value) == "string" then return text(value) end
  if type(value) == "number" and (value % 1 ~= 0 or tostring(value):find("e")) then
    return string.format("%.17g", value)
  end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local meta, parts = getmetatable(value) or {}, {}
  if meta.names and game.table_of(value) and not is_top then
    return string.format('{"$table":%s,"$row":%d}', text(game.table_of(value)), game.row_of(value) - 1)
  elseif meta.names then
    for name, part in game.fields(value) do parts[#parts + 1] = text(name) .. ":" .. dump(game, part) end
    return "{" .. table.concat(parts, ",") .. "}"
  elseif meta.keys then
    for key, part in game.entries(value) do
      parts[#parts + 1] = "[" .. dump(game, key) .. "," .. dump(game, part) .. "]"
    end
  elseif next(meta) then
    return text(value.notation or value.path .. (value.bytes ~= "" and "=" or "") .. value.bytes)
  end
  for i = 1, next(meta) and 0 or type(value.n) == "number" and value.n or #value do parts[i] = dump(game, value[i]) end
  return "[" .. table.concat(parts, ",") .. "]"
end

local function dump_tables(game, content)
  local tables = {}
  for name, view in pairs(content) do
    local records = {}
    for i, record in view:each() do records[i] = dump(game, record, true) end
    tables[#tables + 1] = text(name) .. ":[" .. table.concat(records, ",") .. "]"
  end
  return "{" .. table.concat(tables, ",") .. "}"
end

for line in io.lines("cases.txt") do
  local reader, path = line:match("(%S+) (%S+)")
  local game = require(reader)
  local content, kind, message = game.open(bytes_of(path))
  print(content and dump_tables(game, content) or "[" .. text(kind) .. "," .. text(message) .. "]")
  -- Each record that has a key is found by it, from a second opening.
  for name, other in pairs(content and game.open(bytes_of(path), {checksum = false}) or {}) do
    local has_key = other:count() > 0 and other:find(content[name][1])
    for i, record in content[name]:each() do assert(other:find(record) == (has_key and other[i] or nil)) end
  end
end

local shop = require("shop")
local before, after = shop.open(bytes_of("shop.tbd")), shop.open(bytes_of("reloaded.tbd"))
local weapons, prices = before.weapons, before.prices
local axe, club, rat, bat = weapons:find("axe"), weapons:find("club"), before.monsters:find(-7), before.monsters:find(8)
local function say(record, field) print(record and record[field] or "none") end
local function say_names(monsters)
  for i, monster in ipairs(monsters) do monsters[i] = monster.name end
  print(table.concat(monsters, " "))
end
say(axe, "code")
say(weapons:find("épée 剣 🗡 of some length"), "code")
say(weapons:find("Axe"), "id")
say(rat, "name")
say(prices:find(axe, "rare"), "gold")
say(prices:find("club", nil), "gold")
say(weapons:find_by_code("A1"), "id")
say(weapons:find_by_serial(axe.serial), "id")
say(weapons:find_by_serial("9007199254740993"), "code")
say(weapons:find_by_serial(2 ^ 53), "id")
say(after.prices:find(axe, "common"), "gold")
say(after.prices:find(club, "common"), "gold")
print(shop.row_of(after.weapons:find(axe)) - 1)
say(prices:find(rat, "common"), "gold")
say_names(before.monsters:referrers(axe, "drops"))
say_names(before.monsters:referrers(axe))
say_names(after.monsters:referrers(axe, "fears"))
say(bat.fears, axe)
say(bat.fears, "A1")
say(after.monsters[1].fears, axe)
say(rat.odds, "rare")
say(rat.levels, 3)
say(rat.stats, "hp")
say(rat.stats, "mp")
local distinct = 0
for _ in pairs({[axe] = true, [club] = true, [rat.drops[1].item] = true}) do distinct = distinct + 1 end
print(distinct)
local function highest(weapon) return weapon.damage:roll(function(sides) return sides end) end
print(highest(axe) .. " " .. highest(club) .. " " .. highest(weapons[3]))
print(string.format("%d %d %g", weapons[3].damage.lowest, weapons[3].damage.highest, weapons[3].damage.mean))

local function damage(game, path, use)
  local good = bytes_of(path)
  for size = 0, #good - 1 do assert(select(2, game.open(good:sub(1, size))) == "truncated") end
  for bit = 0, #good * 8 - 1, tonumber(arg[1]) do
    local at, mask = math.floor(bit / 8) + 1, math.floor(2 ^ (bit % 8))
    local flipped = good:byte(at) + (good:byte(at) % (mask * 2) < mask and mask or -mask)
    local bytes = good:sub(1, at - 1) .. string.char(flipped) .. good:sub(at + 1)
    assert(not game.open(bytes))
    local content = game.open(bytes, {checksum = false})
    io.write(content and "o" or "x")
    if content and dump_tables(game, content) then use(content) end
  end
  print()
end
damage(require("every_type"), "every_type.tbd", function(content) content.prices:find("axe", "rare") end)
damage(require("defaults"), "shop.tbd", function(content)
  content.monsters:referrers(content.weapons:find_by_code("A1"))
end)
