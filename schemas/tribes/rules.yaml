params:
  skill_cap: {default: 1000, doc: The highest that a skill can be.}
  rate_tolerance: {default: 0.5, doc: How far a noted damage a second may be from the true one.}

rules:
  skill-ladder:
    doc: A weapon that needs more skill should not deal less a second than one of the same skill that needs less.
    severity: warning
    for: weapons
    when: min_skill != null and rusty_of == null and not is_ammunition
    let:
      easier: |
        first(w for w in weapons
              if w.min_skill != null and w.rusty_of == null and not w.is_ammunition and w.skill == skill
              and w.min_skill < min_skill and w.atk_per_s > atk_per_s)
    require: easier == null
    at: atk
    message: >-
      {id} needs {skill} {min_skill} and deals {atk_per_s:.1f} a second, but {easier.id} deals {easier.atk_per_s:.1f}
      at {easier.min_skill}
    see: [{at: easier, label: the easier weapon}]
    examples:
      pass:
        - weapons:
            - &club {id: Club, type: Bludgeon, skill: Bludgeoning, min_skill: 0, atk: 12, weight: 3}
            - {id: Mace, type: Bludgeon, skill: Bludgeoning, min_skill: 140, atk: 78, weight: 6}
      fail:
        - weapons: [*club, {id: Mace, type: Bludgeon, skill: Bludgeoning, min_skill: 140, atk: 20, weight: 6}]

  skill-cap:
    doc: Nobody can wield a weapon that needs more than `skill_cap`.
    severity: warning
    for: weapons
    require: (min_skill otherwise 0) <= skill_cap
    at: min_skill
    message: "{id} needs {skill} {min_skill}, over the cap of {skill_cap}"
    examples:
      pass: [{weapons: [{id: a, min_skill: 1000}]}]
      fail: [{weapons: [{id: a, min_skill: 1120}]}]

  no-range:
    doc: A ranged weapon without a range of its own reaches less far than a knife.
    severity: warning
    for: weapons
    when: type == "Ranged"
    require: (range_override otherwise 0) > 0
    at: range_override
    message: "{id} is a ranged weapon, but reaches only {range}"
    help: '{if rusty_of.range_override != null then "its original has " + text(rusty_of.range_override) else "set its range_override"}'
    examples:
      pass: [{weapons: [{id: a, type: Ranged, range_override: 120}]}]
      fail: [{weapons: [{id: a, type: Ranged}]}]

  no-ammunition:
    doc: A ranged weapon needs something to shoot.
    severity: warning
    for: weapons
    when: type == "Ranged"
    require: count(referrers(weapons.ammo_for)) > 0
    message: "{id} is a ranged weapon, but no ammunition is for it"
    help: add it to a projectile's ammo_for
    examples:
      pass: [{weapons: [{id: bow, type: Ranged}, {id: arrow, type: Projectile, ammo_for: [bow]}]}]
      fail: [{weapons: [{id: bow, type: Ranged}]}]

  noted-rate:
    doc: A note of a weapon's damage a second that is no longer true misleads whoever balances it next.
    severity: warning
    for: weapons
    when: author_note_atk_per_s != null
    require: abs(author_note_atk_per_s - atk_per_s) <= rate_tolerance
    at: author_note_atk_per_s
    message: "{id} is noted as dealing {author_note_atk_per_s} a second, but deals {atk_per_s:.2f}"
    examples:
      pass: [{weapons: [{id: a, atk: 34, weight: 4, author_note_atk_per_s: 26}]}]
      fail: [{weapons: [{id: a, atk: 11, weight: 2, delay_override: 1.5, author_note_atk_per_s: 11}]}]

  rusty-variant:
    doc: A rusty variant has 0.7 of its original's attack, 1.5 of its weight, and the same skill.
    severity: warning
    for: weapons
    when: rusty_of != null
    require: atk == round(0.7 * rusty_of.atk) and weight == 1.5 * rusty_of.weight and skill == rusty_of.skill
    at: if atk != round(0.7 * rusty_of.atk) then atk else weight
    message: >-
      as a rusty {rusty_of.id}, {id} should have attack {round(0.7 * rusty_of.atk)}, weight {1.5 * rusty_of.weight} and
      the skill {rusty_of.skill}
    fix: {atk: round(0.7 * rusty_of.atk), weight: 1.5 * rusty_of.weight, skill: rusty_of.skill}
    examples:
      pass: [{weapons: [*club, {id: RClub, rusty_of: Club, skill: Bludgeoning, atk: 8, weight: 4.5}]}]
      fail: [{weapons: [*club, {id: RClub, rusty_of: Club, skill: Bludgeoning, atk: 12, weight: 4.5}]}]

  unknown-ingredient:
    doc: A recipe takes weapons and minerals.
    for: weapons
    each: part in recipe
    require: part in weapons or part in minerals
    at: part
    message: "{id}'s recipe takes {part}, which is neither a weapon nor a mineral"
    examples:
      pass: [{weapons: [{id: a, recipe: {Quartz: 2}}]}]
      fail: [{weapons: [{id: a, recipe: {Quarts: 2}}]}]
