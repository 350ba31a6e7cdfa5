# What the lookups are made in. A reload reads after.yaml, whose records are in another order.
tabard: 1
enums: {rarity: [common, rare]}
flags: {trait: [sharp, heavy]}
types:
  drop:
    fields:
      item: ref<weapons>
      count: {type: u8, default: 1}
      roll: {type: dice, default: 1d4}
      then: list<drop>
      note: optional<string>
tables:
  weapons:
    from: before.yaml
    key: id
    fields:
      id: string
      code: {type: optional<string>, unique: true}
      serial: {type: u64, default: 0, unique: true}
      damage: dice
  prices:
    from: before.yaml
    key: [weapon, rarity]
    fields: {weapon: ref<weapons>, rarity: optional<rarity>, gold: u32}
  monsters:
    from: before.yaml
    key: id
    fields:
      id: i32
      name: string
      drops: list<drop>
      fears: {type: map<u8>, keys: ref<weapons.code>}
      odds: {type: map<u8>, keys: rarity}
      levels: {type: map<string>, keys: u8}
      stats: map<i16>
