-- program.lua FOLDER BUNDLE: a game written against version 1.1's generated Lua. It prints what program.cpp does.
package.path = arg[1] .. "/?.lua"
local game = require("game")
local bytes = io.open(arg[2], "rb"):read("*a")
local content = assert(game.open(bytes))

local function say(...) print(table.concat({...}, " ")) end
local function bit(truth) return truth and 1 or 0 end

for _, w in content.weapons:each() do
  say(w.id, w.price, w.serial, w.rarity, bit(w.traits.heavy), w.damage:roll(function(sides) return sides end), w.icon.path,
      #w.icon.bytes, bit(w.obtainable), w.blade and w.blade.reach or w.bow.range)
  for element, amount in game.entries(w.resists) do say(element, amount) end
  for _, effect in ipairs(w.effects) do
    if effect.heal then
      say("heal", effect.heal.amount.notation)
    elseif effect.give then
      say("give", effect.give.what.weapons and effect.give.what.weapons.code or effect.give.what.chests.number)
    else
      say(effect.kind)
    end
  end
end
local axe = content.weapons:find_by_code(7)
for _, user in ipairs(content.weapons:referrers(axe, "made_of")) do say(user.id) end
say(content.messages:find("de", "", "greeting").text)

local newer = game.open(bytes, {checksum = false})
assert(axe == content.weapons[1] and newer.weapons:find(axe) ~= axe and newer.weapons:find(axe).id == "axe")
assert(content.weapons:count() == 2 and content.weapons:find("club") == nil and axe.damage.mean == 8)
assert(game.row_of(axe) == 1 and game.table_of(axe) == "weapons" and game.fields(axe))
assert(select(2, game.open("no bundle")) == "foreign")
