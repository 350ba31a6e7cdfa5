# The Forgotten Server's items and monsters. Check with `--layer` naming its data folder.
tabard: 1
enums:
  race: [venom, blood, undead, fire, energy, ink]
  weapon_type: [sword, club, axe, shield, distance, wand, ammunition, quiver]
  direction: [down, north, south, southalt, west, east, eastalt]
types:
  spell:
    unknown: typos
    fields:
      name: optional<string>
      script: optional<string>
      interval: {type: u32, default: 2000}
      chance: {type: u8, default: 100}
      min: {type: i32, default: 0}
      max: {type: i32, default: 0}
      range: optional<u8>
      radius: optional<u8>
      length: optional<u8>
      spread: optional<u8>
      target: {type: bool, default: false}
      duration: optional<u32>
  summon:
    fields:
      name: ref<monster_list>
      interval: {type: u32, default: 1000}
      chance: {type: u8, default: 100}
      max: optional<u8>
  drop:
    fields:
      id: optional<ref<items>>
      name: optional<string>
      chance: {type: u32, default: 100000}
      countmax: {type: u16, default: 1}
      contents: {type: list<drop>, from: [item, inside/item]}
tables:
  items:
    from: {files: items/items.xml, records: items/item}
    key: id
    span: [fromid, toid]
    unknown: typos
    ignore_case: [names]
    fields:
      id: u16
      name: optional<string>
      article: optional<string>
      plural: optional<string>
      description: {type: optional<string>, from: "attribute[key=description]/value"}
      weight: {type: i32, from: "attribute[key=weight]/value", default: 0}
      attack: {type: optional<i32>, from: "attribute[key=attack]/value"}
      defense: {type: optional<i32>, from: "attribute[key=defense]/value"}
      armor: {type: optional<i32>, from: "attribute[key=armor]/value"}
      weapon_type: {type: optional<weapon_type>, from: "attribute[key=weaponType]/value"}
      floor_change: {type: list<direction>, from: "attribute[key=floorchange]/value"}
      container_size: {type: optional<u16>, from: "attribute[key=containerSize]/value"}
      decay_to: {type: optional<ref<items>>, from: "attribute[key=decayTo]/value", none: [0]}
      duration: {type: optional<u32>, from: "attribute[key=duration]/value"}
      skill_sword: {type: optional<i32>, from: "attribute[key=skillSword]/value"}
      skill_axe: {type: optional<i32>, from: "attribute[key=skillAxe]/value"}
      skill_club: {type: optional<i32>, from: "attribute[key=skillClub]/value"}
  monster_list:
    from: {files: monster/monsters.xml, records: monsters/monster}
    key: name
    ignore_case: [keys]
    fields:
      name: string
      file: {type: asset, root: monster}
  monsters:
    from: {files: "monster/monsters/**/*.xml", records: .}
    key: file
    unknown: typos
    fields:
      file: {type: string, from: $file}
      name: string
      race: {type: race, default: blood}
      race_id: {type: optional<u16>, from: raceId}
      experience: {type: u32, default: 0}
      speed: {type: u16, default: 200}
      health: {type: u32, from: health/max}
      corpse: {type: optional<u16>, from: look/corpse, none: [0]}
      attacks: {type: list<spell>, from: attacks/attack}
      defenses: {type: list<spell>, from: defenses/defense}
      summons: {type: list<summon>, from: summons/summon}
      loot: {type: list<drop>, from: loot/item}
rules:
  min-over-max:
    for: monsters
    each: attack in attacks
    when: attack.max != 0
    require: abs(attack.min) <= abs(attack.max)
    at: attack.min
    message: "{name}'s {attack.name} attack has a min of {attack.min}, beyond its max of {attack.max}"
  loot-name:
    for: monsters
    each: drop in loot
    when: drop.name != null and drop.id != null
    let: {named: "[item for item in items if item.name != null and lower(item.name) == lower(drop.name)]"}
    require: drop.id in named
    at: drop.name
    severity: warning
    message: '{name} drops item {drop.id} as "{drop.name}", but that is "{drop.id.name}"'
