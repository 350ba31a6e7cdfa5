# A project that has every type, for the tests of the runtime and of generated code.
tabard: 1
enums:
  rarity: {common: 0, rare: 5, legendary: -1}
flags:
  trait: [sharp, heavy, cursed]
types:
  effect:
    doc: What a hit does.
    fields: {name: string, odds: {type: real, default: 1}, then: list<effect>}
tables:
  materials:
    from: content.yaml
    key: id
    fields: {id: u16, name: {type: string, unique: true}, hardness: u8}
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
      traits: trait
      damage: dice
      note: optional<string>
      icon: {type: optional<asset>, root: icons}
      material: ref<materials.name>
      upgrade: optional<ref<weapons>>
      effects: list<effect>
      finisher: optional<effect>
      grid: list<list<optional<int>>>
      spares: optional<list<int>>
      recipe: {type: map<u8>, keys: ref<materials.name>}
      ratio: {value: mean(damage) / 3}
  prices:
    from: content.yaml
    key: [weapon, rarity]
    fields: {weapon: ref<weapons>, rarity: optional<rarity>, gold: u32}
