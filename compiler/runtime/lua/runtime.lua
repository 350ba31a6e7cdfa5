-- The tabard runtime for Lua 5.1, Lua 5.4 and LuaJIT. It checks a bundle, binds it to the schema by name, and then
-- reads each value from the bytes when it is asked for.
--
-- Only 5.4 has 64-bit integers, so a 64-bit number is a pair here: its high and low 32 bits. All arithmetic stays
-- below 2^53, and takes `floor` after a division, so that 5.4 keeps to integers. Rows and offsets count from 0.

---@class tabard.Dice
---@field notation string
---@field lowest integer
---@field highest integer
---@field mean number
---@field roll fun(self: tabard.Dice, die: (fun(sides: integer): integer)?): integer # By default, with `math.random`.

---@class tabard.Asset
---@field path string
---@field bytes string # Empty unless the bundle was built with `--embed-assets`.

-- A shape is {name, is table, is optional, key, first column, columns}, and a column {name, kind, is optional, bits,
-- target, is unique, default}. An enumeration starts with what an unfamiliar member reads as. In a default an absent
-- value is empty, a list's, a map's or a record's first item has its parts, and a reference has its key and field.
local schema = {{}, {}, {}}

local byte, sub, floor = string.byte, string.sub, math.floor
local BOOLEAN, INTEGER, UNSIGNED, REAL, STRING, DICE, ASSET = 1, 2, 3, 4, 5, 6, 7
local ENUMERATION, FLAGS, RECORD, REFERENCE, LIST, MAP = 8, 9, 10, 11, 12, 13
local WORD, NONE = 4294967296, 4294967295
local has_integers = rawget(math, "type") ~= nil
local has_bit, bit = pcall(require, "bit")
has_bit = has_bit and not has_integers

local powers = {[0] = 1}
for exponent = 1, 32 do powers[exponent] = powers[exponent - 1] * 2 end

---- 64-bit arithmetic

---@type fun(a: integer, b: integer): integer
local xor
if has_integers then
  xor = load("local a, b = ... return a ~ b")
elseif has_bit then
  xor = function(a, b) return bit.bxor(a, b) % WORD end
else
  local nibbles = {[0] = 0}
  for i = 1, 255 do
    local a, b = floor(i / 16), i % 16
    nibbles[i] = (a + b) % 2 + 2 * nibbles[floor(a / 2) * 16 + floor(b / 2)]
  end
  xor = function(a, b)
    local result, place = 0, 1
    while a > 0 and b > 0 do
      local x, y = a % 16, b % 16
      result, place, a, b = result + nibbles[x * 16 + y] * place, place * 16, (a - x) / 16, (b - y) / 16
    end
    return result + (a + b) * place
  end
end

---@param a integer
---@param b integer
---@return integer high
---@return integer low
local function multiply(a, b)
  local lower, upper = a * (b % 65536), a * floor(b / 65536)
  local sum = lower + upper % 65536 * 65536
  return floor(upper / 65536) + floor(sum / WORD), sum % WORD
end

---@return integer high
---@return integer low
local function negate(high, low)
  return (-high - (low > 0 and 1 or 0)) % WORD, -low % WORD
end

--- A number, or its decimal digits where this Lua's numbers cannot hold it.
---@param high integer
---@param low integer
---@param is_signed boolean
---@return integer|string
local function integer_of(high, low, is_signed)
  local top = is_signed and high >= powers[31] and high - WORD or high
  if has_integers and top < powers[31] or math.abs(top * WORD + low) < 2 ^ 53 and not has_integers then
    return top * WORD + low
  end
  if top < 0 then high, low = negate(high, low) end
  local carried = high % 1000000 * WORD + low
  local millions = floor(high / 1000000) * WORD + floor((carried - carried % 1000000) / 1000000)
  return string.format("%s%.0f%06d", top < 0 and "-" or "", millions, carried % 1000000)
end

--- The reverse; nothing for what is no integer of that sign.
---@param value any
---@param is_signed boolean
---@return integer? high
---@return integer? low
local function pair_of(value, is_signed)
  if type(value) == "number" and value % 1 == 0 then
    value = has_integers and math.type(value) == "integer" and tostring(value) or string.format("%.0f", value)
  end
  local sign, digits = string.match(type(value) == "string" and value or "", "^(%-?)(%d+)$")
  if not digits then return nil end
  local high, low = 0, 0
  for i = 1, #digits do
    low = low * 10 + byte(digits, i) - 48
    high, low = high * 10 + floor(low / WORD), low % WORD
    if high >= WORD then return nil end
  end
  local is_negative = sign == "-" and high + low > 0
  if is_negative then high, low = negate(high, low) end
  if is_negative ~= (is_signed and high >= powers[31]) then return nil end
  return high, low
end

---@return number
local function double_of(high, low)
  local exponent, fraction = floor(high / powers[20]) % 2048, high % powers[20] * WORD + low
  local size = exponent == 0 and fraction * 2 ^ -1022 / 2 ^ 52 or (1 + fraction / 2 ^ 52) * 2 ^ (exponent - 1023)
  return high >= powers[31] and -size or size
end

---- The bundle

---@param kind string
---@param message string
local function refuse(kind, message)
  error({kind = kind, message = message}, 0)
end

---@generic T
---@param value T
---@return T
local function insist(value)
  return value or refuse("damaged", "the bundle is damaged: its structure is inconsistent")
end

--- Bytes past the end are 0.
---@param bytes string
---@param at integer
---@return integer
local function word(bytes, at)
  local a, b, c, d = byte(bytes, at + 1, at + 4)
  return (a or 0) + (b or 0) * 256 + (c or 0) * 65536 + (d or 0) * 16777216
end

--- CRC-32 as zlib has it, of all from offset 12.
---@param bytes string
---@return integer
local function checksum(bytes)
  local steps, sum, first = {}, NONE, 13
  for i = 0, 255 do
    steps[i] = i
    for _ = 1, 8 do steps[i] = xor(floor(steps[i] / 2), steps[i] % 2 * 0xEDB88320) end
  end
  if has_bit then
    -- Four bytes a step.
    local bxor, band, rshift = bit.bxor, bit.band, bit.rshift
    for i = 256, 1023 do steps[i] = bxor(rshift(steps[i - 256], 8), steps[band(steps[i - 256], 255)]) end
    first, sum = #bytes - (#bytes - 12) % 4 + 1, -1
    for at = 13, first - 1, 4 do
      local a, b, c, d = byte(bytes, at, at + 3)
      sum = bxor(steps[768 + bxor(band(sum, 255), a)], steps[512 + bxor(band(rshift(sum, 8), 255), b)],
        steps[256 + bxor(band(rshift(sum, 16), 255), c)], steps[bxor(rshift(sum, 24), d)])
    end
    sum = sum % WORD
  elseif has_integers then
    local loop = "local steps, sum, bytes, byte = ... for at = 13, #bytes do " ..
      "sum = steps[(sum ~ byte(bytes, at)) & 255] ~ (sum >> 8) end return sum"
    sum, first = load(loop)(steps, sum, bytes, byte), #bytes + 1
  end
  for at = first, #bytes do sum = xor(steps[xor(sum % 256, byte(bytes, at))], floor(sum / 256)) end
  return NONE - sum
end

--- An item of a packed array: unsigned integers of one width, back to back.
---@return integer high
---@return integer low
local function item_at(array, index)
  local bits = array.bits
  if index >= array.count then return 0, 0 end
  local at, shift = array.start + floor(index * bits / 8), index * bits % 8
  local low = floor(word(array.bytes, at) / powers[shift])
  if bits <= 25 then return 0, low % powers[bits] end
  local high = word(array.bytes, at + 4)
  low = low + high % powers[shift] * powers[32 - shift]
  if bits <= 32 then return 0, low % powers[bits] end
  return floor(high / powers[shift]) % powers[bits - 32], low
end

--- As a row or an index, which is out of range if it has high bits.
---@return integer
local function small(high, low)
  return high > 0 and WORD or low
end

---@return integer high
---@return integer low
local function cell_at(column, row)
  local high, low = item_at(column.cells, row)
  if column.dictionary.count > 0 then high, low = item_at(column.dictionary, small(high, low)) end
  low = low + column.low
  return (high + column.high + floor(low / WORD)) % WORD, low % WORD
end

---@return boolean
local function is_present(column, row)
  return row < column.cells.count and (not column.presence or small(item_at(column.presence, row)) == 1)
end

---@return string
local function text_at(column, row)
  local high, low = cell_at(column, row)
  local room, text = powers[column.parameter], column.text
  if high >= room then return "" end
  local offset, size = high * powers[32 - column.parameter] + floor(low / room), low % room
  return offset + size < text.size and sub(text.bytes, text.start + offset + 1, text.start + offset + size) or ""
end

--- The rows of a list's first and last items.
---@return integer
---@return integer
local function items_at(column, row)
  return row > 0 and small(cell_at(column, row - 1)) or 0, small(cell_at(column, row)) - 1
end

---@param bytes string
---@param verifies boolean
local function check_header(bytes, verifies)
  if sub(bytes, 1, 4) == "\40\181\47\253" then
    refuse("compressed", "the bundle is a zstd frame: decompress it first")
  elseif sub(bytes, 1, 8) ~= sub("\137TBD\r\n\26\n", 1, #bytes) then
    refuse("foreign", "this is not a tabard bundle")
  elseif #bytes < 32 or word(bytes, 28) > 0 or #bytes < word(bytes, 24) then
    refuse("truncated", "the bundle is truncated")
  elseif #bytes > word(bytes, 24) then
    refuse("damaged", "the bundle is damaged: it is longer than its header says")
  elseif verifies and checksum(bytes) ~= word(bytes, 8) then
    refuse("damaged", "the bundle is damaged: its checksum is wrong")
  elseif word(bytes, 12) % 65536 > 1 or word(bytes, 16) ~= 0 then
    refuse("newer", "the bundle is newer than this program can read")
  end
  insist(word(bytes, 12) % 65536 == 1 and word(bytes, 20) <= 256 and 32 + word(bytes, 20) * 12 <= #bytes)
end

--- Refuses any bundle that could lead a read out of its bytes, into a circle, or to more records than it could hold.
local Verifier = {}
Verifier.__index = Verifier

function Verifier:slice(whole, span)
  local offset, size = word(self.bytes, span), word(self.bytes, span + 4)
  insist(offset + size <= whole.size)
  return {bytes = self.bytes, start = whole.start + offset, size = size}
end

function Verifier:section(tag)
  return self.sections[tag] or {start = 0, size = 0}
end

function Verifier:name(span)
  local name = self:slice(self:section("TEXT"), span)
  return sub(self.bytes, name.start + 1, name.start + name.size)
end

--- What `read` makes of each entry's offset, from 1.
function Verifier:entries(tag, size, read)
  local section, all = self:section(tag), {}
  for i = 1, floor(section.size / size) do all[i] = read(section.start + (i - 1) * size, i) end
  return all
end

function Verifier:packed(offset, count, bits)
  local data = self:section("DATA")
  insist((bits <= 57 or bits == 64) and offset + math.ceil(count * bits / 8) + 8 <= data.size)
  return {bytes = self.bytes, start = data.start + offset, count = count, bits = bits}
end

function Verifier:index(at)
  return self:packed(word(self.bytes, at + 4), word(self.bytes, at), word(self.bytes, at + 8))
end

--- Rows that take no bits must still be paid for, or a tiny file could keep its reader busy for ever.
function Verifier:pay_for(rows)
  self.rows = self.rows + rows
  insist(self.rows <= #self.bytes * 8)
end

--- Each column belongs to one shape or to one earlier column.
function Verifier:claim(first, count)
  local columns = {}
  insist(first + count <= #self.columns)
  for i = 1, count do
    columns[i] = self.columns[first + i]
    columns[i].is_owned = insist(not columns[i].is_owned)
  end
  return columns
end

function Verifier:read_column(at)
  local bytes, rows = self.bytes, word(self.bytes, at + 16)
  local kind, _, parameter, bits, dictionary_bits = byte(bytes, at + 9, at + 13)
  local most = (kind == INTEGER or kind == UNSIGNED) and 64 or 32
  insist(kind >= BOOLEAN and kind <= MAP)
  insist(kind == REAL and (parameter <= 9 or parameter == 255) or kind ~= REAL and parameter <= most)
  return {
    name = self:name(at), kind = kind, parameter = parameter, text = self:section("TEXT"), children = {},
    cells = self:packed(word(bytes, at + 32), rows, bits),
    dictionary = self:packed(word(bytes, at + 36), word(bytes, at + 40), dictionary_bits),
    presence = word(bytes, at + 28) ~= NONE and self:packed(word(bytes, at + 28), rows, 1),
    low = word(bytes, at + 48), high = word(bytes, at + 52),
    highest_low = word(bytes, at + 56), highest_high = word(bytes, at + 60),
  }
end

function Verifier:read_shape(at, keys)
  local bytes, flags = self.bytes, word(self.bytes, at + 8)
  local shape = {
    name = self:name(at), is_table = flags % 2 == 1, ignores_case = flags % 4 >= 2, rows = word(bytes, at + 12),
    fields = self:claim(word(bytes, at + 16), word(bytes, at + 20)), index = self:index(at + 32),
    key = {}, by_name = {}, held = {},
  }
  self:pay_for(shape.rows)
  for _, field in ipairs(shape.fields) do
    insist(field.cells.count == shape.rows)
    shape.by_name[field.name] = shape.by_name[field.name] or field
  end
  insist(word(bytes, at + 28) <= #shape.fields)
  for i = 1, word(bytes, at + 28) do shape.key[i] = insist(shape.fields[insist(keys[word(bytes, at + 24) + i]) + 1]) end
  return shape
end

function Verifier:link_column(at, number)
  local column, bytes = self.columns[number], self.bytes
  local kind, target, child, field = column.kind, word(bytes, at + 20), word(bytes, at + 24), word(bytes, at + 44)
  insist(column.is_owned)
  if kind == ENUMERATION or kind == FLAGS then
    column.members = insist(self.enumerations[target + 1])
  elseif kind == RECORD or kind == REFERENCE then
    column.target = insist(self.shapes[target + 1])
    insist(column.target.is_table == (kind == REFERENCE))
    column.target_field = field ~= NONE and insist(column.target.fields[field + 1])
  elseif kind >= LIST or kind == ASSET and child ~= NONE then
    column.children = self:claim(insist(child >= number) and child, kind == MAP and 2 or 1)
  end
  return column
end

function Verifier:check_cells(column)
  if column.kind >= LIST then
    local items, last = column.children[1].cells.count, 0
    self:pay_for(items)
    for row = 0, column.cells.count - 1 do
      local own = small(cell_at(column, row))
      last = insist(own >= last) and own
    end
    insist(last <= items and column.children[#column.children].cells.count == items)
  elseif column.kind == RECORD then
    -- A nested record lies in one place only, so none can hold itself.
    local held = column.target.held
    for row = 0, column.cells.count - 1 do
      if is_present(column, row) then
        local nested = small(cell_at(column, row))
        held[nested + 1] = insist(nested < column.target.rows and not held[nested + 1])
      end
    end
  end
end

---@param bytes string
---@return {shapes: table[], assets: table[]}
local function read_bundle(bytes)
  local self = setmetatable({bytes = bytes, sections = {}, rows = 0}, Verifier)
  for at = 20 + word(bytes, 20) * 12, 32, -12 do
    self.sections[sub(bytes, at + 1, at + 4)] = self:slice({start = 0, size = #bytes}, at + 4)
  end
  local text, used = self:section("TEXT"), 0
  insist(text.size > 0 and byte(bytes, text.start + text.size) == 0)
  local members = self:entries("MEMB", 16, function(at) return at end)
  self.enumerations = self:entries("ENUM", 20, function(at)
    local own = {}
    insist(word(bytes, at + 12) == used)
    for i = 1, word(bytes, at + 16) do
      local member = insist(members[used + i])
      own[i] = {name = self:name(member), low = word(bytes, member + 8), high = word(bytes, member + 12)}
    end
    used = used + #own
    return own
  end)
  self.columns = self:entries("COLS", 64, function(at) return self:read_column(at) end)
  local keys = self:entries("KEYS", 4, function(at) return word(bytes, at) end)
  self.shapes = self:entries("SHAP", 44, function(at) return self:read_shape(at, keys) end)
  self:entries("COLS", 64, function(at, number) return self:link_column(at, number) end)
  self:entries("UNIQ", 16, function(at) insist(self.columns[word(bytes, at) + 1]).index = self:index(at + 4) end)
  for _, column in ipairs(self.columns) do self:check_cells(column) end
  for _, shape in ipairs(self.shapes) do shape.held = nil end
  local blob = self:section("BLOB")
  return {shapes = self.shapes, assets = self:entries("ASET", 8, function(at) return self:slice(blob, at) end)}
end

---- Finding records

-- A record's metatable has its shape under the first of these keys, and the record has its row under the second.
local SHAPE, ROW = {}, {}

local function mix(high, low, word_high, word_low)
  high, low = xor(high, word_high), xor(low, word_low)
  local carry, product = multiply(low, 0x7F4A7C15)
  local _, first = multiply(high, 0x7F4A7C15)
  local _, second = multiply(low, 0x9E3779B9)
  high = (carry + first + second) % WORD
  return high, xor(product, high)
end

--- A cell is a string, a pair as {high, low}, or false for one that is absent.
local function mix_cell(high, low, cell, ignores_case)
  if type(cell) ~= "string" then return mix(high, low, cell and cell[1] or 0, cell and cell[2] or 0) end
  high, low = mix(high, low, 0, #cell)
  local padded = cell .. string.rep("\0", 8 - #cell % 8)
  if ignores_case then
    padded = padded:gsub(".", function(c) return byte(c) % 64 < 32 and string.char(byte(c) + 32) or c end)
  end
  for at = 0, #cell, 8 do high, low = mix(high, low, word(padded, at + 4), word(padded, at)) end
  return high, low
end

--- `string.lower` would follow the locale.
---@param text string
---@return string
local function fold(text)
  return (text:gsub("[A-Z]", function(c) return string.char(byte(c) + 32) end))
end

local function holds(column, row, cell, ignores_case)
  if not cell or not is_present(column, row) then return not cell and not is_present(column, row) end
  if type(cell) == "string" then
    return text_at(column, row) == cell or ignores_case and fold(text_at(column, row)) == fold(cell)
  end
  local high, low = cell_at(column, row)
  return high == cell[1] and low == cell[2]
end

local row_referred_to

--- What the column stores for what the caller gave; nil if no cell could be that.
local function cell_for(column, part, depth)
  local kind = column.kind
  if part == nil then return false end
  if kind == STRING then return type(part) == "string" and part or nil end
  if kind == BOOLEAN then return type(part) == "boolean" and {0, part and 1 or 0} or nil end
  if kind <= UNSIGNED then
    local high, low = pair_of(part, kind == INTEGER)
    return high and {high, low}
  end
  for i, member in ipairs(kind == ENUMERATION and type(part) == "string" and column.members or {}) do
    if fold(member.name) == fold(part) then return {0, i - 1} end
  end
  local row = kind == REFERENCE and depth <= 32 and row_referred_to(column.target, column.target_field, part, depth + 1)
  return row and {0, row} or nil
end

--- The first row that has these values in these columns. Without an index it goes through the table.
local function find_row(shape, columns, parts, depth)
  local cells, high, low = {}, 0, 0
  for i, column in ipairs(columns) do
    cells[i] = cell_for(column, parts[i], depth)
    if cells[i] == nil then return nil end
    high, low = mix_cell(high, low, cells[i], shape.ignores_case)
  end
  if #columns <= 1 and not cells[1] then return nil end
  local function is_it(row)
    for i, column in ipairs(columns) do
      if not holds(column, row, cells[i], shape.ignores_case) then return false end
    end
    return true
  end
  local index = #columns == #shape.key and columns[1] == shape.key[1] and shape.index or columns[1].index
  for row = 0, index and -1 or shape.rows - 1 do
    if is_it(row) then return row end
  end
  local slots = index and index.count or 0
  local first = multiply(mix(high, low, 0, 0), slots)
  for tried = 0, slots - 1 do
    local entry_high, entry = item_at(index, (first + tried) % slots)
    local row = entry_high * powers[28] + floor(entry / 16) - 1
    if row < 0 or row >= shape.rows then break end
    if entry % 16 == low % 16 and is_it(row) then return row end
  end
  return nil
end

local function shape_of(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and meta[SHAPE] or nil
end

--- As any bundle would understand it.
local function part_at(column, row)
  if not column then return {} end
  if not is_present(column, row) then return nil end
  local high, low = cell_at(column, row)
  if column.kind == STRING then return text_at(column, row) end
  if column.kind == ENUMERATION then return (column.members[small(high, low) + 1] or {name = ""}).name end
  if column.kind == REFERENCE then return setmetatable({[ROW] = small(high, low)}, {[SHAPE] = column.target}) end
  if column.kind == BOOLEAN then return high + low > 0 end
  return integer_of(high, low, column.kind == INTEGER)
end

--- The row of a record, or of what content writes for it. One of another bundle is found by its key.
function row_referred_to(shape, by, part, depth)
  if type(part) ~= "table" then
    return (by or #shape.key == 1) and find_row(shape, by and {by} or shape.key, {part}, depth) or nil
  end
  local own, row = shape_of(part), rawget(part, ROW)
  if not own or not own.is_table or own.name ~= shape.name or row >= own.rows then return nil end
  if own == shape then return row end
  local columns, parts = #shape.key == 0 and by and {by} or shape.key, {}
  for i, column in ipairs(columns) do parts[i] = part_at(own.by_name[column.name], row) end
  return find_row(shape, columns, parts, depth)
end

local function any_refers(columns, row, shape, target, depth)
  for _, column in ipairs(columns) do
    local kind = column.kind >= RECORD and depth < 150 and is_present(column, row) and column.kind
    if kind == REFERENCE then
      if column.target == shape and small(cell_at(column, row)) == target then return true end
    elseif kind == RECORD then
      if any_refers(column.target.fields, small(cell_at(column, row)), shape, target, depth + 1) then return true end
    elseif kind then
      local first, last = items_at(column, row)
      for item = first, last do
        if any_refers(column.children, item, shape, target, depth + 1) then return true end
      end
    end
  end
  return false
end

---- Values

local Dice = {__tostring = function(self) return self.notation end}
Dice.__index = Dice

function Dice:roll(die)
  local total = 0
  for _, term in ipairs(self.terms) do
    for _ = 1, term[1] do total = total + (term[2] == 1 and 1 or (die or math.random)(term[2])) * term[3] end
  end
  return total
end

--- Each term is a count, sides and a factor; a constant is a die of one side. It stops at one that is malformed.
---@param notation string
---@return tabard.Dice
local function make_dice(notation)
  local dice = setmetatable({notation = notation, terms = {}, lowest = 0, highest = 0}, Dice)
  local function add(count, sides, factor)
    dice.terms[#dice.terms + 1] = {count, sides, factor}
    dice.lowest = dice.lowest + count * factor * (factor < 0 and sides or 1)
    dice.highest = dice.highest + count * factor * (factor < 0 and 1 or sides)
  end
  local function number(digits, otherwise) return #digits <= 9 and (tonumber(digits) or otherwise) or -1 end
  local low, high = notation:match("^(%d+)%-(%d+)$")
  if low and number(low) >= 0 and number(high) >= number(low) then
    add(1, number(high) - number(low) + 1, 1)
    add(1, 1, number(low) - 1)
  end
  for sign, term in (low and "" or notation):gmatch("([-+]?)([^-+]+)") do
    local first, d, sides, times = term:match("^(%d*)(d?)(%d*)x?(%d*)$")
    if not first or number(times, 1) < 0 or number(first, d == "" and -1 or 1) < 0 then break end
    local factor = number(times, 1) * (sign == "-" and -1 or 1)
    if d == "" then
      add(1, 1, number(first) * factor)
    elseif number(first, 1) <= 1000000 and number(sides, 0) >= 1 then
      add(number(first, 1), number(sides), factor)
    end
  end
  dice.mean = (dice.lowest + dice.highest) / 2
  return dice
end

--- Flags are an array of their names, and a set of them.
local function make_flags(names)
  local flags = {}
  for i, name in ipairs(names) do flags[i], flags[name] = name, true end
  return flags
end

local function covers(bits, mask)
  return xor(bits, mask) == bits - mask
end

--- Its bytes are copied only if they are asked for.
local function make_asset(path, file)
  return setmetatable({path = path}, {__index = function(_, name)
    return name == "bytes" and (file and sub(file.bytes, file.start + 1, file.start + file.size) or "") or nil
  end})
end

---- Binding by name

local expected_shapes, expected_columns, expected_members = schema[1], schema[2], schema[3]

local Binding = {}
Binding.__index = Binding

--- A record is one table for as long as anything holds it, so that it can be compared, and be a key.
function Binding:record(number, row)
  local bound = self.shapes[number + 1]
  local record = bound.records[row]
  if not record then
    record = setmetatable({[ROW] = row}, bound.meta)
    bound.records[row] = record
  end
  return record
end

function Binding:record_for(number, by, part)
  local shape = self.shapes[number + 1].shape
  if not shape or by ~= "" and not shape.by_name[by] then return nil end
  local row = row_referred_to(shape, by ~= "" and shape.by_name[by], part, 0)
  return row and self:record(number, row)
end

--- `item(i)` gives a value, and a map's key. A list of optional values may have holes, so it has its length as `n`.
function Binding:collection(kind, target, by, count, item)
  local all, keys = {}, {}
  for i = 1, count do
    local value, key = item(i)
    if kind == LIST then all[i] = value elseif key ~= nil then keys[#keys + 1], all[key] = key, value end
  end
  if kind == LIST then
    all.n = expected_columns[target + 1][3] and count or nil
    return all
  end
  local expected = expected_columns[target + 2]
  return setmetatable(all, {keys = keys, __index = expected[2] == REFERENCE and function(_, key)
    return rawget(all, self:record_for(expected[5], by, key) or ROW)
  end or nil})
end

--- Sets `self.lacks_record` if it refers to one that the bundle does not have.
function Binding:value_of(expected, literal)
  local kind, target, value = expected[2], expected[5], literal[1]
  if value == nil then return nil end
  if kind == INTEGER or kind == UNSIGNED then
    local high, low = pair_of(value, kind == INTEGER)
    return integer_of(high, low, kind == INTEGER)
  end
  if kind == DICE then return make_dice(value) end
  if kind == ASSET then return make_asset(value) end
  if kind == FLAGS then return make_flags(value) end
  if kind < RECORD then return value end
  if kind == REFERENCE then
    local record = self:record_for(target, literal[2], value)
    self.lacks_record = self.lacks_record or not record
    return record
  end
  if kind == RECORD then
    local record, first = {}, expected_shapes[target + 1][5]
    for i, part in ipairs(value) do
      record[expected_columns[first + i][1]] = self:value_of(expected_columns[first + i], part)
    end
    return setmetatable(record, {names = self.shapes[target + 1].meta.names})
  end
  local step = kind == MAP and 2 or 1
  return self:collection(kind, target, value[2] and value[2][2], floor(#value / step), function(i)
    local key = nil
    if kind == MAP then key = self:value_of(expected_columns[target + 2], value[i * 2]) end
    return self:value_of(expected_columns[target + 1], value[(i - 1) * step + 1]), key
  end)
end

local function member_reader(kind, known, column)
  local stored, names = {}, {}
  for i, member in ipairs(column.members) do stored[member.name], names[i - 1] = i, known[1] end
  for i = 2, #known do
    if stored[known[i]] then names[stored[known[i]] - 1] = known[i] end
  end
  if kind == ENUMERATION then return function(row) return names[small(cell_at(column, row))] or known[1] end end
  return function(row)
    local high, low = cell_at(column, row)
    local set = {}
    for i = 2, #known do
      local flag = column.members[stored[known[i]]]
      if flag and flag.high + flag.low > 0 and covers(high, flag.high) and covers(low, flag.low) then
        set[#set + 1] = known[i]
      end
    end
    return make_flags(set)
  end
end

function Binding:cell_reader(kind, target, column, subject)
  local child, scale = column.children[1], tonumber("1e" .. column.parameter)
  if kind == STRING then return function(row) return text_at(column, row) end end
  if kind == DICE then return function(row) return make_dice(text_at(column, row)) end end
  if kind == ENUMERATION or kind == FLAGS then return member_reader(kind, expected_members[target + 1], column) end
  if kind == ASSET then
    return function(row)
      local file = child and is_present(child, row) and self.assets[small(cell_at(child, row)) + 1]
      return make_asset(text_at(column, row), file)
    end
  end
  if kind >= LIST then
    local values = self:reader(expected_columns[target + 1], child, subject)
    local keys = kind == MAP and self:reader(expected_columns[target + 2], column.children[2], subject)
    local by = keys and column.children[2].target_field and column.children[2].target_field.name or ""
    return function(row)
      local first, last = items_at(column, row)
      return self:collection(kind, target, by, last - first + 1, function(i)
        return values(first + i - 1), keys and keys(first + i - 1)
      end)
    end
  end
  return function(row)
    local high, low = cell_at(column, row)
    if kind == BOOLEAN then return high + low > 0 end
    if kind >= RECORD then return small(high, low) < column.target.rows and self:record(target, low) or nil end
    if kind ~= REAL then return integer_of(high, low, column.kind == INTEGER) end
    if column.parameter == 255 then return double_of(high, low) end
    return ((high >= powers[31] and high - WORD or high) * 2 ^ 32 + low) / scale
  end
end

local function fits(high, low, column, kind, bits)
  if column.kind == INTEGER and high >= powers[31] then
    if kind ~= INTEGER then return false end
    high, low = NONE - high, NONE - low
  end
  bits = kind == INTEGER and bits - 1 or bits
  if bits <= 32 then return high == 0 and low < powers[bits] end
  return high < powers[bits - 32]
end

function Binding:reader(expected, column, subject)
  local kind, is_optional, bits, target = expected[2], expected[3], expected[4], expected[5]
  local function demand(holds_true, problem)
    if not holds_true then refuse("incompatible", subject .. " " .. problem) end
  end
  local fallback = nil
  self.lacks_record = false
  if not column or column.presence then fallback = self:value_of(expected, expected[7]) end
  if self.lacks_record then fallback = nil end
  demand(column or is_optional or fallback ~= nil, "is missing")
  if not column then return function() return fallback end end
  local are_integers = (kind == INTEGER or kind == UNSIGNED) and (column.kind == INTEGER or column.kind == UNSIGNED)
  demand(column.kind == kind or are_integers, "has another type")
  demand(not column.presence or is_optional or fallback ~= nil, "is absent from some records")
  demand(not are_integers or fits(column.high, column.low, column, kind, bits) and
    fits(column.highest_high, column.highest_low, column, kind, bits), "has values that do not fit")
  demand(not column.target or column.target.name == expected_shapes[target + 1][1], "has another type")
  local read = self:cell_reader(kind, target, column, subject)
  if is_optional then fallback = nil end
  return function(row)
    if is_present(column, row) then return read(row) end
    return fallback
  end
end

local function each_field(record)
  local names, i = getmetatable(record).names, 0
  return function()
    i = i + 1
    if names[i] then return names[i], record[names[i]] end
  end
end

--- Before any is bound, since a default may lead to any.
function Binding:add_shape(expected, stored)
  local readers, names = {}, {}
  for i = 1, expected[6] do names[i] = expected_columns[expected[5] + i][1] end
  local meta = {[SHAPE] = stored, names = names, __pairs = each_field}
  function meta.__index(record, name)
    local read = readers[name]
    if not read then return nil end
    local value = read(rawget(record, ROW))
    -- A list is made once, so that a loop over it is not quadratic.
    if type(value) == "table" then rawset(record, name, value) end
    return value
  end
  local records = setmetatable({}, {__mode = "v"})
  self.shapes[#self.shapes + 1] = {shape = stored, readers = readers, meta = meta, records = records}
end

function Binding:bind_shape(expected, bound)
  local name, shape, key = expected[1], bound.shape, ""
  if not shape then return expected[3] or refuse("incompatible", "the bundle has no table " .. name) end
  for _, part in ipairs(shape.key) do key = key .. part.name .. "," end
  if expected[4] ~= "" and key ~= expected[4] then
    refuse("incompatible", "the bundle's " .. name .. " has another key")
  end
  for i = expected[5] + 1, expected[5] + expected[6] do
    local column, field = expected_columns[i], expected_columns[i][1]
    bound.readers[field] = self:reader(column, shape.by_name[field], "the bundle's " .. name .. "." .. field)
  end
end

function Binding:table(number)
  local expected, shape = expected_shapes[number + 1], self.shapes[number + 1].shape
  local rows, methods = shape and shape.rows or 0, {}
  local function at(row)
    return row and row >= 0 and row < rows and row % 1 == 0 and self:record(number, floor(row)) or nil
  end
  function methods.count() return rows end
  function methods.each()
    return function(_, i) if i < rows then return i + 1, at(i) end end, nil, 0
  end
  function methods.find(view, ...)
    if getmetatable(view) ~= methods.meta then error("call it with a colon, as in `items:find(key)`", 2) end
    local own = select("#", ...) == 1 and shape_of((...))
    if shape and own and own.name == shape.name then return at(row_referred_to(shape, nil, (...), 0)) end
    return shape and select("#", ...) <= #shape.key and at(find_row(shape, shape.key, {...}, 0)) or nil
  end
  function methods.referrers(_, record, field)
    local own = shape_of(record) and self.tables[shape_of(record).name]
    local target, found = own and row_referred_to(own, nil, record, 0), {}
    for row = 0, target and rows - 1 or -1 do
      if any_refers(field and {shape.by_name[field]} or shape.fields, row, own, target, 0) then
        found[#found + 1] = at(row)
      end
    end
    return found
  end
  for i = expected[5] + 1, expected[5] + expected[6] do
    local column = shape and shape.by_name[expected_columns[i][1]]
    methods["find_by_" .. expected_columns[i][1]] = expected_columns[i][6] and function(_, value)
      return column and at(find_row(shape, {column}, {value}, 0)) or nil
    end or nil
  end
  methods.meta = {__len = methods.count, __pairs = methods.each, __ipairs = methods.each}
  function methods.meta.__index(_, key)
    if type(key) == "number" then return at(key - 1) end
    return methods[key]
  end
  return setmetatable({}, methods.meta)
end

local function open(bytes, verifies)
  check_header(bytes, verifies)
  local bundle, pools, content = read_bundle(bytes), {}, {}
  local self = setmetatable({shapes = {}, tables = {}, assets = bundle.assets}, Binding)
  for _, shape in ipairs(bundle.shapes) do (shape.is_table and self.tables or pools)[shape.name] = shape end
  for _, one in ipairs(expected_shapes) do self:add_shape(one, (one[2] and self.tables or pools)[one[1]]) end
  for i, one in ipairs(expected_shapes) do
    self:bind_shape(one, self.shapes[i])
    if one[2] then content[one[1]] = self:table(i - 1) end
  end
  return content
end

local M = {}

--- Gives the content, or nil, the refusal's kind and a message. `{checksum = false}` skips the checksum.
---@param bytes string
---@param options {checksum: boolean?}?
---@return table? content
---@return "foreign"|"truncated"|"damaged"|"newer"|"compressed"|"incompatible"|nil kind
---@return string? message
function M.open(bytes, options)
  if type(bytes) ~= "string" then error("`open` takes a bundle's bytes, as a string", 2) end
  local is_open, result = pcall(open, bytes, not options or options.checksum ~= false)
  if is_open then return result end
  if type(result) ~= "table" then error(result, 0) end
  return nil, result.kind, result.message
end

--- A record's place in its table, from 1. It means nothing in another bundle.
---@param record table
---@return integer?
function M.row_of(record)
  return rawget(record, ROW) and rawget(record, ROW) + 1
end

--- Nil for a nested record.
---@param record table
---@return string?
function M.table_of(record)
  local shape = shape_of(record)
  return shape and shape.is_table and shape.name or nil
end

--- For a loop over a record's names and values, in the schema's order.
---@type fun(record: table): fun(): string, any
M.fields = each_field

--- For a loop over a map's keys and values, in the content's order.
---@generic Key, Value
---@param map table<Key, Value>
---@return fun(): Key, Value
function M.entries(map)
  local keys, i = getmetatable(map).keys, 0
  return function()
    i = i + 1
    if keys[i] ~= nil then return keys[i], rawget(map, keys[i]) end
  end
end

return M
