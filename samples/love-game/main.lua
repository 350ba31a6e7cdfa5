-- Lists a shop, and lists it again whenever its bundle changes. In a copy of this folder:
--
--   tabard generate ../armoury --language lua -o .
--   tabard build ../armoury -o game.tbd --watch &
--   love .
local game = require("game")

local lines, loaded_at = {}, nil

---@param item game.ItemsRecord
---@return string
local function describe(item)
  if item.weapon then return "deals " .. item.weapon.damage.notation end
  if item.armour then return "guards the " .. item.armour.covers end
  if item.potion then return "heals " .. item.potion.heals.notation end
  return "needs a newer game"
end

local function reload()
  local file = love.filesystem.getInfo("game.tbd")
  if not file or file.modtime == loaded_at then return end
  loaded_at = file.modtime
  local content, kind, message = game.open((love.filesystem.read("game.tbd")))
  if not content then
    lines = {kind .. ": " .. message}
    return
  end
  lines = {}
  for i, item in content.items:each() do lines[i] = item.name .. " " .. describe(item) end
end

function love.update()
  reload()
  if not love.graphics then
    print(table.concat(lines, "\n"))
    os.exit(0)
  end
end

function love.draw()
  love.graphics.print(table.concat(lines, "\n"), 20, 20)
end
