# A project with each key, format and built-in function that version 1.1 adds.
tabard: 1
use: [translations, sheets.yaml, formats.yaml]
audiences: [client, server]
baseline: tabard-baseline.json
ignore_files: [notes]
enums:
  rarity: [common, rare]
flags:
  trait: [sharp, heavy]
types:
  effect:
    by: {field: kind, from: $tag, extract: "do:(.*)"}
    other_variants: ignore
    fields: {odds: {type: real, default: 1}}
    variants:
      heal: {fields: {amount: dice}}
      give: {names: [give, grant], fields: {what: "ref<weapons|chests>"}}
      sleep: {}
tables:
  weapons:
    from: weapons.yaml
    key: id
    inherit: {from: parents, by: template, wins: last}
    abstract: abstract
    external: ["base:*"]
    assume_defaults: true
    by: sort
    fields:
      id: string
      code: {type: u16, unique: true}
      serial: {type: u64, default: 0}
      price: {type: u32, default: 10, tune: {step: 10}, assume: false}
      damage: {type: dice, tune: true}
      rarity: {type: rarity, default: common}
      traits: trait
      made_of: list<ref<weapons>>
      resists: map<int>
      effects: {type: list<effect>, key: kind}
      secret: {type: string, default: for the server, only: [server]}
      icon: {type: asset, value: '"icons/" + text(sort) + ".txt"'}
      obtainable: {circular: false, value: all(part.obtainable for part in made_of)}
    variants:
      blade: {fields: {reach: real}}
      bow: {fields: {range: u8}}
chains:
  upgrade:
    args: {odds: list<real>}
    start: {level: 0}
    step: if coin(odds[level]) then level + 1 else max(0, level - 1)
    until: level == len(odds)
    results: {top: level == len(odds)}
    totals: {gold: 100 * (level + 1) ^ 2}
    examples:
      - upgrade([0.5]).mean_steps == 2 and upgrade([0.5, 0.5]).gold == 1200 and lowest(upgrade([0.5]).steps) == 1
      - chance(upgrade([0.5, 0.5], limit = 2).top) == 0.25 and chance(upgrade([0.5]).finished) == 1
functions:
  wins:
    args: {damage: dice, health: int}
    value: chance(turns(damage, health) <= turns(1d2, 2))
    examples:
      - wins(1d2, 2) == 0.75 and mean(floor(1d2 * 1.5)) == 2
      - take(reversed([1, 2, 3]), 2) == [3, 2] and product([2, 3]) == 6 and quantile([1, 3], 0.5) == 2
      - fit([2, 4], [[1], [2]]) == [2.0] and characters("ab") == ["a", "b"] and width("剣") == 2
      - "find_all('a1b22', '[0-9]+') == ['1', '22'] and {x: 1}.x == 1 and known(1)"
rules:
  coverage/unread-file: {severity: error}
  dear: {for: weapons, require: price <= 20 * mean(damage), at: price}
  weak-heal: {for: effect.heal, require: mean(amount) * odds >= 1}
  short-bow: {for: weapons.bow, require: range >= 5 and exists("icons") and len(at_hand(weapons)) > 0}
charts:
  value: {kind: bar, for: weapons, x: id, y: mean(damage) / price}
