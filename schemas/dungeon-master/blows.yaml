# A champion's melee, when rested and unhurt. Levels count as a slot's do, from 1.
since: "1.1"

params:
  champion_strength: {default: 45, doc: The strength of the champion whose blows are counted.}
  creature_health: {default: 100, doc: The health of the creature that they are counted against.}
  creature_defence: {default: 30, doc: "Its defence, with twice the dungeon level's multiplier."}

functions:
  arm_strength:
    doc: The strength behind a blow, 0 to 100. Weight helps up to a sixteenth of the greatest load, and soon after hinders.
    args: {item: items, level: int}
    value: |
      let weight = round(min(item.weight otherwise 0, 1000));
      let light = (params.champion_strength * 8 + 109) div 10 * 10 div 16;
      let heavy = light + floor((light - 12) / 2);
      let heft = if weight <= light then weight - 12 else if weight <= heavy then (weight - light) div 2 else 2 * (heavy - weight);
      let weapon = if item.damages == null then 0 else item.damages + strength_bonus(item.class, level - 1, level - 1, level - 1);
      clamp((params.champion_strength + uniform(0, 15) + heft + weapon) div 2, 0, 100)
  glancing_force:
    doc: What is left of a blow that the defence stopped by this margin; 0 where it does nothing.
    args: {margin: int}
    value: |
      if 1d4 == 1 then 0
      else uniform(2, 4) + (
        roll rest = margin + uniform(0, 15);
        if rest <= 0 and coin(0.5) then 0 else uniform(0, 3) + (if 1d4 == 1 then max(0, rest + uniform(0, 15)) else 0))
    examples:
      - chance(glancing_force(-40) == 0) == 0.25 and highest(glancing_force(-40)) == 7
  wound:
    doc: The damage of a blow that lands with this force, before the bonus for skill.
    args: {force: dice}
    value: |
      let first = roll half = force div 2; half + uniform(0, max(half - 1, 0)) + uniform(0, 3);
      (roll grown = first; grown + uniform(0, max(grown - 1, 0))) div 4 + 1d4
    examples:
      - lowest(wound(2)) == 1 and highest(wound(2)) == 5 and highest(wound(100)) == 54
  blow_damage:
    doc: The damage of one attack with an item, misses included, without the better dexterity.
    args: {item: items, attack: attacks, level: int}
    value: |
      let swung = roll arm = arm_strength(item, level); arm + uniform(0, arm div 2);
      let margin = swung * (attack.damages otherwise 0) div 32 + uniform(0, 31) - uniform(0, 31) - params.creature_defence;
      let force = roll over = margin; if over > 1 then over else glancing_force(over);
      let landed = [f for f in range(1, highest(force)) if chance(force == f) > 0];
      if coin(hit_chance(attack.hit_probability otherwise 0)) and force > 0
      then wound(weighted(landed, [chance(force == f) for f in landed])) + (if coin(skill_bonus_chance(level - 1)) then 10 else 0)
      else 0
  blows_to_kill:
    doc: The blow with which a creature of `creature_health` falls.
    args: {item: items, attack: attacks, level: int}
    value: turns(blow_damage(item, attack, level), params.creature_health)
  is_blow:
    doc: Whether an attack strikes in melee.
    args: {attack: attacks}
    value: attack.index != 0 and (attack.hit_probability otherwise 0) > 0 and (attack.damages otherwise 0) > 0

rules:
  slower-unlock:
    doc: >
      An attack may lead in one figure and still not be worth training for. At the level that it needs, and with the
      first item that has the combo, it should kill in fewer blows or less time than the earlier ones, or guard better.
    severity: note
    for: combos
    each: slot in attacks
    let:
      item: first(referrers(items.combo))
      new: slot.type
      blows: mean(blows_to_kill(item, new, slot.skill_level))
      better: |
        first(old for old in attacks
              if max(old.skill_level, 1) < slot.skill_level and is_blow(old.type) and old.type.defence >= new.defence
              and (let its = mean(blows_to_kill(item, old.type, slot.skill_level));
                   its <= blows and its * old.type.fatigue <= blows * new.fatigue))
    when: item != null and is_blow(new)
    require: better == null
    at: slot.type
    message: >-
      in combo {index}, {new.title} needs level {slot.skill_level} and then {blows:.1f} blows to kill, but
      {better.type.title} takes {mean(blows_to_kill(item, better.type, slot.skill_level)):.1f}, and no more time
    help: improve its hit, damage or fatigue
    see: [{at: better, label: the earlier attack}]
    examples:
      pass:
        - attacks: [{}, &chop {hit_probability: 48, damages: 48, fatigue: 8}, {hit_probability: 40, damages: 70, fatigue: 8}]
          combos: &unlock [{}, {attacks: [{type: 1, skill_level: 0}, {type: 2, skill_level: 3}]}]
          items: &axe [{name: axe, class: 2, combo: 1, damages: 49, weight: 43}]
      fail:
        - {attacks: [{}, *chop, {hit_probability: 20, damages: 50, fatigue: 8}], combos: *unlock, items: *axe}

charts:
  blows:
    kind: scatter
    title: Blows to kill
    doc: Each point is an attack of one combo, at the level that it needs, with the first item that has the combo.
    for: combos
    each: slot in attacks
    let: {item: first(referrers(items.combo)), level: "max(slot.skill_level, 1)"}
    when: item != null and is_blow(slot.type)
    x: level
    y: mean(blows_to_kill(item, slot.type, level))
    log: [y]
    x_label: skill level needed
    y_label: blows, on average
    label: "{slot.type.title} with {item.title}"
    marks: [dungeon-master/slower-unlock]
