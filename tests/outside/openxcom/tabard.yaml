# OpenXcom's rulesets. Check with `--layer` naming a base game, and again for each mod over it.
tabard: 1
types:
  stats:
    fields: {tu: int, stamina: int, health: int, bravery: int, reactions: int, firing: int, throwing: int, strength: int}
tables:
  items:
    from: &rulesets {files: "*.rul", format: yaml}
    key: type
    <<: &ruleset {delete: delete, duplicates: merge, unknown: typos}
    fields:
      type: string
      size: {type: real, default: 0}
      costBuy: {type: int, default: 0}
      costSell: {type: int, default: 0}
      weight: {type: int, default: 3}
      power: {type: int, default: 0}
      clipSize: {type: int, default: 0}
      battleType: {type: u8, default: 0}
      compatibleAmmo: list<ref<items>>
      requires: list<ref<research>>
  armors:
    from: *rulesets
    key: type
    <<: *ruleset
    fields:
      type: string
      storeItem: {type: optional<ref<items>>, none: [STR_NONE]}
      corpseBattle: list<ref<items>>
      corpseGeo: optional<ref<items>>
      frontArmor: {type: int, default: 0}
      sideArmor: {type: int, default: 0}
      rearArmor: {type: int, default: 0}
      underArmor: {type: int, default: 0}
      damageModifier: list<real>
  units:
    from: *rulesets
    key: type
    <<: *ruleset
    fields:
      type: string
      armor: ref<armors>
      stats: stats
      value: {type: int, default: 0}
  research:
    from: *rulesets
    key: name
    <<: *ruleset
    fields:
      name: string
      cost: {type: int, default: 0}
      points: {type: int, default: 0}
      dependencies: list<ref<research>>
      unlocks: list<ref<research>>
      getOneFree: list<ref<research>>
  manufacture:
    from: *rulesets
    key: name
    <<: *ruleset
    fields:
      name: string
      requires: list<ref<research>>
      time: int
      cost: {type: int, default: 0}
      requiredItems: {type: map<int>, keys: ref<items>}
  crafts:
    from: *rulesets
    key: type
    <<: *ruleset
    fields:
      type: string
      requires: list<ref<research>>
      refuelItem: optional<ref<items>>
      soldiers: {type: int, default: 0}
      weapons: {type: int, default: 0}
  facilities:
    from: *rulesets
    key: type
    <<: *ruleset
    fields:
      type: string
      requires: list<ref<research>>
      buildCost: {type: int, default: 0}
      buildTime: {type: int, default: 0}
