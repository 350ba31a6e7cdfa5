tabard: 1
doc: >
  Dungeon Master's items, attacks and combos, in the XML of the remake Dungeon Master Qt. A combo is the set of up to
  three attacks that an item offers.
use: [functions.yaml, rules.yaml, blows.yaml]

enums:
  weapon_kind: [swing, throwing_star, dagger_or_axe, arrow, rock, poison_dart, bow, sling, magical, unused]

params:
  max_level: {default: 16, doc: The highest level that a champion can reach.}

types:
  slot:
    doc: One attack of a combo.
    fields:
      type: {type: ref<attacks>, doc: Attack 0 is an empty slot.}
      skill_level: {type: u8, tune: true, doc: "The level that it needs, where a new champion is at level 1."}
      needs_charge: {type: bool, from: needsCharge, default: false}

tables:
  skills:
    doc: Four main skills, each with four hidden ones.
    from: dungeon-master-skills.csv
    key: index
    fields:
      index: {type: u8, max: 19}
      name: string
      parent: {type: optional<ref<skills>>, from: parent_index, acyclic: true}

  attacks:
    from: {files: "{attacks,combos}.xml", records: "**/attacks/attack"}
    key: index
    unknown: typos
    fields:
      index: {type: u16, from: $row}
      label: optional<string>
      type: string
      skill: ref<skills>
      hit_probability: {type: optional<u8>, from: hitProbability, tune: true, doc: Out of 75.}
      damages: {type: optional<u8>, tune: true}
      defence: {type: i8, default: 0}
      stamina: {type: u8, default: 0}
      fatigue: {type: u8, default: 0, tune: true, doc: Ticks until the champion can act again.}
      experience: {type: u8, default: 0}
      title: {value: label otherwise "attack " + text(index), only: []}

  combos:
    from: {files: "{attacks,combos}.xml", records: "**/combos/combo"}
    key: index
    unknown: typos
    fields:
      index: {type: u16, from: $row}
      attacks: {type: list<slot>, from: attack, max_items: 3}

  items:
    from: {files: items.xml, records: items/item}
    key: name
    unknown: typos
    fields:
      name: string
      label: optional<string>
      class: u8
      combo: optional<ref<combos>>
      damages: {type: optional<u8>, tune: true}
      weight: {type: optional<real>, min: 0, tune: true}
      energy: {type: u8, default: 0, doc: How far it carries when thrown or shot.}
      shoot_attack: {type: u8, from: shootAttack, default: 0}
      kind: {value: weapon_kind(class)}
      title: {value: if label == null then name else label + " (" + name + ")", only: []}

charts:
  unlocks:
    kind: scatter
    title: Attacks by the level that unlocks them
    doc: Each point is a damaging attack in one combo.
    for: combos
    each: slot in attacks
    when: (slot.type.damages otherwise 0) > 0
    x: slot.skill_level
    y: slot.type.damages
    x_label: skill level needed
    y_label: the attack's damage
    label: "{slot.type.title} in combo {index}"
    marks: [dungeon-master/weaker-unlock]
  damage:
    kind: scatter
    title: Damage against weight
    for: items
    when: damages != null and weight != null
    x: weight
    y: damages
    y_label: damage
    series: '{if kind in ["swing", "magical"] then text(kind) else if kind in ["bow", "sling"] then "shooting" else "thrown"}'
    label: "{title}"
