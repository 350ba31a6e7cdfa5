# A project of language version 1, with every type and, in its bundle, every encoding.
tabard: 1
use: [monsters.yaml]
layers: [base, mod]
audiences: [client, server]
baseline: tabard-baseline.json
enums:
  rarity: {common: 0, rare: {value: 5, doc: One in twenty.}, legendary: -1}
flags:
  trait: {doc: What a weapon is like., members: [sharp, heavy, cursed]}
types:
  effect:
    fields: {name: string, odds: {type: real, default: 1, min: 0, max: 1}, then: list<effect>}
params:
  max_damage: {type: u8, default: 7, doc: The most that a weapon should average.}
tables:
  materials:
    from: content.yaml
    key: id
    fields: {id: u16, name: {type: string, unique: true, pattern: "[a-z]+"}, hardness: u8}
  weapons:
    from: content.yaml
    key: id
    ignore_case: [keys]
    fields:
      id: string
      class: {type: i8, default: 0}
      Class: {type: bool, default: false}
      equip-1hand: {type: bool, default: true}
      serial: {type: u64, default: 0}
      weight: real
      rarity: {type: rarity, default: common}
      traits: {type: trait, merge: append}
      damage: dice
      note: optional<string>
      secret: {type: string, default: for the server, only: [server]}
      icon: {type: optional<asset>, root: icons}
      material: ref<materials.name>
      upgrade: {type: optional<ref<weapons>>, acyclic: true}
      effects: {type: list<effect>, key: name, max_items: 4}
      finisher: optional<effect>
      grid: list<list<optional<int>>>
      spares: optional<list<int>>
      recipe: {type: map<u8>, keys: ref<materials.name>}
      ratio: {value: mean(damage) / 3}
  prices:
    from: content.yaml
    key: [weapon, rarity]
    fields: {weapon: ref<weapons>, rarity: optional<rarity>, gold: u32}
functions:
  swing:
    args: {damage: dice, bonus: {type: int, default: 0}}
    returns: dice
    value: roll r = 1d20; if r == 20 then damage + damage else if r + bonus > 10 then damage else 0
    examples:
      - mean(swing(1d6)) == 1.925 and highest(swing(1d6, bonus = 2)) == 12 and lowest(explode(d6)) == 1
      - 7 div -2 == -3 and 7 mod -2 == 1 and 2 ^ 3 == 8 and 1 / 4 == 0.25 and (null otherwise 3) == 3
      - abs(-1) + min(1, 2) + max([1, 2]) + clamp(9, 0, 3) + floor(0.29 * 100) + ceil(0.1) + round(2.5) == 40
      - sqrt(4) == 2 and log(exp(1)) == 1 and bit_and(6, 3) == 2 and bit_or(6, 3) == 7
      - let l = [3, 1, 1]; count(l) + sum(l) + median(l) + first(l) + len(distinct(l)) == 14 and sorted(l) == [1, 1, 3]
      - any(n > 2 for n in range(1, 3)) and not all(n > 2 for n in range(1, 3)) and stddev([1, 3]) == 1
      - upper(trim(" a ")) + lower("B") + replace("c", "c", "d") + join(split("e,f", ","), "") + text(1) == "Abdef1"
      - starts_with("ab", "a") and ends_with("ab", "b") and matches("ab", "a.") and number("1.5") == 1.5
      - chance(uniform(0, 3) == 0) == 0.25 and chance(repeat(2, coin(0.5)) == 1) == 0.5 and quantile(d10, 0.9) == 9
      - mean(weighted([1, 2], [3, 1])) == 1.25 and highest(keep_highest(3, 4, d6)) == 18 and lowest(keep_lowest(1, 2, d6)) == 1
rules:
  too-strong:
    doc: No weapon should make the others pointless.
    for: weapons
    let: {average: mean(damage)}
    when: rarity != "legendary"
    require: average <= max_damage
    at: damage
    message: "{id} averages {average:.1f}"
    help: lower it
    see: [{at: material, label: its material}]
    examples:
      pass: [{weapons: [{id: a, damage: 1d4}]}]
      fail: [{params: {max_damage: 1}, weapons: [{id: a, damage: 1d4}]}]
  unlikely:
    severity: warning
    for: weapons
    each: effect in effects
    require: effect.odds >= 0.5
    at: effect.odds
  unused-material:
    severity: note
    for: materials
    require: count(referrers(weapons.material)) > 1 or any(self in keys(w.recipe) and sum(values(w.recipe)) > 9 for w in weapons)
  round-price: {for: prices, require: gold mod 2 == 0, at: gold, fix: {gold: gold + 1}}
waivers:
  - {rule: unused-material, table: materials, key: 10, by: the team, reason: for a later expansion}
charts:
  damage: {kind: scatter, for: weapons, x: weight, y: mean(damage), series: "{rarity}", guide: {each: "n in range(1, 3)", x: n, y: 3 * n}}
