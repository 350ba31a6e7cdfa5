rules:
  name:
    doc: The game decides who may wield a weapon by its name, so that must be exactly a base weapon's, in lower case.
    for: weapons
    require: base != null and (name == base.name or name in base.other_names)
    at: name
    message: '"{name}" is not the name of a base weapon'
    help: >-
      {if base != null then 'write "' + base.name + '"'
      else 'name it as one of `base_weapons`, and put the rest in its short description'}
    fix: {name: base.name}
    examples:
      pass: [{weapons: [{id: a, name: longsword}, {id: b, name: war hammer}]}]
      fail: [{weapons: [{id: a, name: Long Sword}]}, {weapons: [{id: a, name: spoon}]}]

  type:
    doc: Without a type that the game knows, in lower case, a weapon gives the messages of bare hands.
    for: weapons
    let:
      known: '["thrust", "pierce", "crush", "slash", "cleave", "missile"]'
      lowered: lower(type otherwise "")
    require: type in known
    at: type
    message: >-
      {name} has {if type == null then "no type" else 'the type "' + type + '"'}, so it gives bare-hand messages
    help: use one of {known}
    fix: {type: if lowered in known then lowered else null}
    examples:
      pass: [{weapons: [{id: a, name: mace, type: crush}]}]
      fail: [{weapons: [{id: a, name: mace, type: Crush}]}, {weapons: [{id: a, name: mace}]}]

  wc-limit:
    doc: Magic adds at most 5 to a base weapon's WC, or 6 for a defender or holy avenger, and wear takes off at most 5.
    for: weapons
    when: base.wc != null
    let: {most: if holy then 6 else 5, is_over: wc > base.wc}
    require: wc <= base.wc + most and wc >= base.wc - 5
    at: wc
    message: >-
      {name} has WC {wc}; its base is {base.wc}, and
      {if is_over then "magic adds at most " + text(most) else "wear takes off at most 5"}
    help: >-
      {if is_over then "lower it to " + text(base.wc + most) else "raise it to " + text(base.wc - 5)}{if is_over and
      not holy then ", or mark it holy if it is a defender or holy avenger" else ""}
    examples:
      pass: [{weapons: [{id: a, name: longsword, wc: 18}, {id: b, name: longsword, wc: 19, holy: true}]}]
      fail: [{weapons: [{id: a, name: longsword, wc: 19}]}, {weapons: [{id: a, name: longsword, wc: 7}]}]

  enchanted:
    doc: A weapon that is better than its base is fine or magical, and must say so, or it can be sold and bought again.
    severity: warning
    for: weapons
    when: base.wc != null and wc > base.wc
    require: magical
    at: wc
    message: "{name} has WC {wc}, over its base of {base.wc}, but is not enchanted"
    help: mark it enchanted, or lower its WC to {base.wc}
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 13, enchanted: true}, {id: b, name: mace, wc: 13, hit_func: true}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 13}]}]

  hit-bonus:
    doc: A hit function may at most double a weapon's WC.
    for: weapons
    when: hit_bonus > 0
    require: hit_bonus <= wc
    at: hit_bonus
    message: "{name}'s hit function adds up to {hit_bonus}, which more than doubles its WC of {wc}"
    help: let it add at most {wc}
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 12, hit_bonus: 12}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 12, hit_bonus: 13}]}]

  hit-player:
    doc: Calling `hit_player` from a hit function can stop the player's heartbeat, so it is banned.
    for: weapons
    require: not calls_hit_player
    at: calls_hit_player
    message: "{name}'s hit function calls hit_player, which can stop the player's heartbeat"
    help: return the extra damage instead
    examples:
      pass: [{weapons: [{id: a, name: mace, hit_func: true}]}]
      fail: [{weapons: [{id: a, name: mace, calls_hit_player: true}]}]

  weight:
    doc: The price table marks the weights that a WC cannot have, and ends at 9.
    for: weapons
    when: weight != null
    let:
      priced_wc: if price_by_total_wc then total_wc else wc
      allowed: "[w for w in range(1, 9) if table_price(priced_wc, w) != null]"
    require: weight <= 9 and price_cell(priced_wc, weight) != "-"
    at: weight
    message: "{name} cannot weigh {weight} at WC {priced_wc}"
    help: give it a weight from {min(allowed) otherwise 1} to {max(allowed) otherwise 9}
    examples:
      pass: [{weapons: [{id: a, name: knife, wc: 6, weight: 5}]}]
      fail: [{weapons: [{id: a, name: knife, wc: 6, weight: 6}]}, {weapons: [{id: a, name: lance, wc: 21, weight: 10}]}]

  elder:
    doc: A weapon that is very light for its WC needs an elder's permission. Record that as a waiver, with who gave it.
    for: weapons
    when: weight != null
    let:
      priced_wc: if price_by_total_wc then total_wc else wc
      lightest: first(w for w in range(1, 9) if table_price(priced_wc, w) != null) otherwise 1
    require: weight >= 1 and price_cell(priced_wc, weight) != "?"
    at: weight
    message: "{name} may weigh {weight} at WC {priced_wc} only with an elder's permission"
    help: make it weigh {lightest} or more, or record the permission as a waiver
    examples:
      pass: [{weapons: [{id: a, name: longsword, wc: 13, weight: 4}]}]
      fail:
        - weapons: [{id: a, name: longsword, wc: 13, weight: 3}]
        - weapons: [{id: a, name: longsword, wc: 13, weight: 1}]
        - weapons: [{id: a, name: knife, wc: 2, weight: 0}]

  price:
    doc: Like weapons should cost alike everywhere, or players farm the area that pays best.
    severity: warning
    for: weapons
    let:
      priced_wc: if price_by_total_wc then total_wc else wc
      price: table_price(priced_wc, weight)
    when: value != null and weight != null and price != null
    require: abs(value - price) <= price_tolerance * price
    at: value
    message: "{name} is worth {value}; at WC {priced_wc} and weight {weight} the price is {price}"
    help: keep it within {price_tolerance:.0%} of {price}
    fix: {value: price}
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 12, weight: 5, value: 1375}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 12, weight: 5, value: 1376}]}]

  rare:
    doc: A weapon of total WC over 15 must be scarce.
    severity: warning
    for: weapons
    when: total_wc > 15
    require: unique or quest or (holder_level otherwise 0) >= 15
    at: wc
    message: "{name} has a total WC of {total_wc}, but nothing makes it scarce"
    help: make it unique or a quest item, or give it to a monster of level 15 or more
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 16, unique: true}, {id: b, name: mace, wc: 16, holder_level: 15}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 12, hit_bonus: 4, holder_level: 14}]}]

  rare-count:
    doc: An area should have only a few weapons of total WC over 15. Where `area` is not set, each subfolder is an area.
    severity: warning
    for: weapons
    let:
      rare: "[w for w in weapons if w.total_wc > 15 and w.region == region]"
      number: count(w for w in weapons if w.total_wc > 15 and w.region == region)
    when: total_wc > 15 and region != null and self == first(w for w in weapons if w.total_wc > 15 and w.region == region)
    require: number <= max_rare
    message: "{region} has {number} weapons of total WC over 15; the limit is {max_rare}"
    see: [{at: "[w for w in rare if w != self]", label: another of them}]
    examples:
      pass: [{params: {max_rare: 1}, weapons: [{id: a, wc: 16, area: keep}, {id: b, wc: 16, area: fen}]}]
      fail: [{params: {max_rare: 1}, weapons: [{id: a, wc: 16, area: keep}, {id: b, wc: 16, area: keep}]}]

  attack-msg:
    doc: The game reads attack messages as pairs of a verb and a clause. The clause may be empty.
    for: weapons
    require: len(attack_msg) mod 2 == 0 and all((attack_msg[i] otherwise "") != "" for i in range(0, len(attack_msg) - 1, 2))
    at: attack_msg
    message: "{name}'s {len(attack_msg)} attack messages are not pairs of a verb and a clause"
    help: follow each verb with a clause, or with ""
    examples:
      pass: [{weapons: [{id: a, name: mace, attack_msg: [missed, "", smashed, with a crunch]}]}]
      fail: [{weapons: [{id: a, name: mace, attack_msg: [missed, "", smashed]}]}]

  sell-destruct:
    doc: A quest item that survives being sold can be bought by players who never did the quest.
    severity: warning
    for: weapons
    when: quest
    require: destructs_when_sold
    at: quest
    message: "{name} is a quest item, but would survive being sold"
    help: set sell_destruct
    fix: {sell_destruct: "true"}
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 12, quest: true, sell_destruct: true}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 12, quest: true}]}]

  ranged-destruct:
    doc: The guidelines want a ranged weapon, or else its ammunition, to be destroyed when it is sold.
    severity: note
    for: weapons
    when: base != null and base.ranged
    require: destructs_when_sold
    at: sell_destruct
    message: "{name} is a ranged weapon, but would survive being sold"
    help: set sell_destruct, or waive this if its ammunition has it
    examples:
      pass: [{weapons: [{id: a, name: bow, wc: 10, sell_destruct: true}, {id: b, name: mace, wc: 12}]}]
      fail: [{weapons: [{id: a, name: bow, wc: 10}]}]

  incomplete:
    doc: Without a weight, a value and a length, a weapon is free to carry, worthless, and can always be dual-wielded.
    severity: warning
    for: weapons
    let:
      unset: >-
        (if weight == null then ["weight"] else []) + (if value == null then ["value"] else []) +
        (if length == null then ["length"] else [])
    require: len(unset) == 0
    message: '{name} has no {join(unset, " and no ")}'
    examples:
      pass: [{weapons: [{id: a, name: mace, weight: 5, value: 1100, length: 36}]}]
      fail: [{weapons: [{id: a, name: mace, weight: 5, value: 1100}]}]

  worn:
    doc: Players expect a weapon to be like others of its name, unless it looks old or badly treated.
    severity: note
    for: weapons
    when: base.wc != null and wc < base.wc
    let:
      wear: >-
        "(?is).*\b(old|worn|rust|dull|blunt|bent|broken|chipped|crack|dent|batter|damaged|crude|poor|notch|nick(s|ed)?\b|ancient|tarnish|corro|splinter|rott|warped|pitted|wear\b|badly).*"
    require: matches((short otherwise "") + " " + (long otherwise ""), wear)
    at: wc
    message: "{name} has WC {wc}, under its base of {base.wc}, but its description shows no wear"
    help: describe it as old, rusty or the like
    examples:
      pass: [{weapons: [{id: a, name: mace, wc: 10, short: A rusty mace}]}]
      fail: [{weapons: [{id: a, name: mace, wc: 10, short: A golden mace}]}]

  usual-type:
    doc: A weapon usually has its base's type. Pierce and thrust are one type.
    severity: note
    for: weapons
    when: base.type != null and lower(type otherwise "") in ["thrust", "pierce", "crush", "slash", "cleave", "missile"]
    require: replace(lower(type), "thrust", "pierce") == replace(base.type, "thrust", "pierce")
    at: type
    message: "{name} has the type {type}, where {base.type} is usual"
    examples:
      pass: [{weapons: [{id: a, name: spear, type: thrust}]}]
      fail: [{weapons: [{id: a, name: spear, type: crush}]}]

  length:
    doc: Length decides what can be dual-wielded, so it should be within a quarter of the base's.
    severity: note
    for: weapons
    when: base != null and length != null
    require: length >= base.min_length * 0.75 and length <= base.max_length * 1.25
    at: length
    message: >-
      {name} is {length} inches long, where
      {base.min_length}{if base.max_length > base.min_length then " to " + text(base.max_length) else ""} is usual
    examples:
      pass: [{weapons: [{id: a, name: mace, length: 45}]}]
      fail: [{weapons: [{id: a, name: mace, length: 46}]}]

  info:
    doc: Players learn what a magical weapon does from its info.
    severity: note
    for: weapons
    when: magical
    require: (info otherwise "") != ""
    message: "{name} is magical, but has no info"
    examples:
      pass: [{weapons: [{id: a, name: mace, enchanted: true, info: It hums near the undead.}]}]
      fail: [{weapons: [{id: a, name: mace, enchanted: true}]}]

  hit-target:
    doc: A hit function may add damage only against an alignment, a race, a name, casters, or an immunity.
    severity: note
    for: weapons
    when: has_hit_func
    require: hit_against != null
    at: hit_func
    message: "{name} has a hit function, but does not say what it works against"
    help: set hit_against to alignment, race, name, caster or immunity
    examples:
      pass: [{weapons: [{id: a, name: mace, hit_func: true, hit_against: race}]}]
      fail: [{weapons: [{id: a, name: mace, hit_func: true}]}]
