rules:
  unused-class:
    doc: The game has no code for classes 3 to 9, 13 to 15 and 48 to 111.
    for: items
    require: kind != "unused"
    at: class
    message: "{title} has class {class}, which the game does not use"
    help: use 0 to 2, 10 to 12, 16 to 47, or 112 to 255
    examples:
      pass: [{items: [{name: a, class: 47}]}]
      fail: [{items: [{name: a, class: 48}]}]

  unreachable-level:
    doc: No champion can use an attack that needs more than `max_level`.
    for: combos
    each: slot in attacks
    require: slot.skill_level <= max_level
    at: slot.skill_level
    message: combo {index} needs level {slot.skill_level} for {slot.type.title}; the highest is {max_level}
    examples:
      pass: [{combos: [{attacks: [{skill_level: 16}]}]}]
      fail: [{combos: [{attacks: [{skill_level: 17}]}]}]

  no-starting-attack:
    doc: A new champion must be able to do something with every item that has a combo. Combo 0 means that it has none.
    for: combos
    when: index != 0 and count(referrers(items.combo)) > 0
    require: any(slot.type != 0 and slot.skill_level <= 1 for slot in attacks)
    message: combo {index} offers nothing at level 1
    help: give its first attack level 0
    see: [{at: first(referrers(items.combo)).combo, label: used here}]
    examples:
      pass:
        - {attacks: &two [{}, {}], items: &user [{name: a, combo: 1}], combos: [{}, {attacks: [{type: 1, skill_level: 1}]}]}
      fail:
        - {attacks: *two, items: *user, combos: [{}, {attacks: [{type: 1, skill_level: 2}]}]}

  no-ammunition:
    doc: A bow needs an item of class 10 to shoot, and a sling one of class 11.
    for: items
    when: kind in ["bow", "sling"] and self == first(item for item in items if item.kind == kind)
    let: {needed: if kind == "bow" then 10 else 11}
    require: any(item.class == needed for item in items)
    at: class
    message: "{title} is a {kind}, but no item has class {needed}, which is its ammunition"
    examples:
      pass: [{items: [{name: bow, class: 20}, {name: arrow, class: 10}]}]
      fail: [{items: [{name: sling, class: 39}, {name: arrow, class: 10}]}]

  level-order:
    doc: The game lists a combo's attacks in order, so the ones that come later should need no lower a level.
    severity: warning
    for: combos
    each: i in range(1, len(attacks) - 1)
    let:
      slot: attacks[i]
      highest: max(attacks[j].skill_level for j in range(0, i - 1) if attacks[j].type != 0) otherwise 0
    when: slot.type != 0
    require: slot.skill_level >= highest
    at: slot.skill_level
    message: in combo {index}, {slot.type.title} needs level {slot.skill_level}, after an attack that needs {highest}
    examples:
      pass: [{attacks: *two, combos: [{attacks: [{type: 1, skill_level: 2}, {type: 0, skill_level: 0}]}]}]
      fail: [{attacks: *two, combos: [{attacks: [{type: 1, skill_level: 2}, {type: 1, skill_level: 1}]}]}]

  empty-slot:
    doc: An empty slot that has a level, or stands before a filled one, is usually an attack whose type was lost.
    severity: warning
    for: combos
    each: i in range(0, len(attacks) - 1)
    let: {slot: "attacks[i]"}
    when: slot.type == 0
    require: slot.skill_level == 0 and all(attacks[j].type == 0 for j in range(i, len(attacks) - 1))
    at: slot
    message: >-
      slot {i + 1} of combo {index} is empty, but
      {if slot.skill_level > 0 then "has level " + text(slot.skill_level) else "a later one is filled"}
    examples:
      pass: [{attacks: *two, combos: [{attacks: [{type: 1, skill_level: 0}, {type: 0, skill_level: 0}]}]}]
      fail:
        - {attacks: *two, combos: [{attacks: [{type: 0, skill_level: 0}, {type: 1, skill_level: 0}]}]}
        - {attacks: *two, combos: [{attacks: [{type: 0, skill_level: 3}]}]}

  weaker-unlock:
    doc: An attack that a champion has to train for should beat the earlier ones in something.
    severity: warning
    for: combos
    each: i in range(1, len(attacks) - 1)
    let:
      slot: attacks[i]
      new: slot.type
      better: |
        first(old for old in [attacks[j] for j in range(0, i - 1)]
              if old.type != 0 and old.skill_level < slot.skill_level
              and (old.type.hit_probability otherwise 0) >= (new.hit_probability otherwise 0)
              and (old.type.damages otherwise 0) >= new.damages and old.type.defence >= new.defence
              and old.type.stamina <= new.stamina and old.type.fatigue <= new.fatigue)
    when: new != 0 and (new.damages otherwise 0) > 0
    require: better == null
    at: slot.type
    message: >-
      in combo {index}, {new.title} needs level {slot.skill_level}, but is in no way better than {better.type.title}
      at level {better.skill_level}
    help: improve its hit, damage, defence, stamina or fatigue
    see: [{at: better, label: the earlier attack}]
    examples:
      pass:
        - attacks: [{}, {damages: 20}, {damages: 21}]
          combos: &unlock [{attacks: [{type: 1, skill_level: 0}, {type: 2, skill_level: 3}]}]
      fail:
        - {attacks: [{}, {damages: 20}, {damages: 20, stamina: 5}], combos: *unlock}

  dominated-weapon:
    doc: Nobody has a reason to keep a weapon when another of its class and combo is as good in every way.
    severity: warning
    for: items
    when: combo != null and combo != 0 and damages != null and weight != null
    let:
      better: |
        first(other for other in items
              if other.damages != null and other.weight != null and other.class == class and other.combo == combo
              and other.damages >= damages and other.energy >= energy and other.shoot_attack >= shoot_attack
              and other.weight <= weight
              and (other.damages > damages or other.energy > energy or other.shoot_attack > shoot_attack
                   or other.weight < weight))
    require: better == null
    message: "{title} is in no way better than {better.title}"
    help: give it more damage, energy or shoot attack, or less weight
    see:
      - at: better
        label: damage {better.damages} to {damages}, energy {better.energy} to {energy}, weight {better.weight} to {weight}
    examples:
      pass:
        - combos: *two
          items: [{name: a, class: 0, combo: 1, damages: 30, weight: 20}, {name: b, class: 0, combo: 1, damages: 34, weight: 32}]
      fail:
        - combos: *two
          items: [{name: a, class: 0, combo: 1, damages: 30, weight: 33}, {name: b, class: 0, combo: 1, damages: 34, weight: 32}]

  unused-combo:
    doc: A combo that no item has is never seen.
    severity: note
    for: combos
    when: index != 0
    require: count(referrers(items.combo)) > 0
    message: no item has combo {index}
    examples:
      pass: [{combos: *two, items: *user}]
      fail: [{combos: *two, items: [{name: a, combo: 0}]}]

  unused-attack:
    doc: An attack that no combo in use has is never seen.
    severity: note
    for: attacks
    when: index != 0
    require: self in [slot.type for item in items if item.combo != null for slot in item.combo.attacks]
    message: '{if label == null then title else label + ", attack " + text(index) + ","} is in no combo that an item has'
    examples:
      pass: [{attacks: *two, items: *user, combos: [{}, {attacks: [{type: 1}]}]}]
      fail: [{attacks: *two, items: *user, combos: [{attacks: [{type: 1}]}, {}]}]

  duplicate-combo:
    doc: Two combos that are the same must be changed together, and one is easily forgotten.
    severity: note
    for: combos
    when: any(slot.type != 0 for slot in attacks)
    let:
      original: |
        first(other for other in combos
              if [slot for slot in other.attacks if slot.type != 0] == [slot for slot in attacks if slot.type != 0])
    require: original == self
    message: combo {index} repeats combo {original.index}
    see: [{at: original, label: the earlier one}]
    examples:
      pass: [{attacks: *two, combos: [{attacks: [{type: 1, skill_level: 0}]}, {attacks: [{type: 1, skill_level: 2}]}]}]
      fail: [{attacks: *two, combos: [{attacks: [{type: 1, skill_level: 0}]}, {attacks: [{type: 1, skill_level: 0}]}]}]
