tabard: 1
use: [ja2]
tables:
  picks:
    from: pick-chances.csv
    fields:
      {edition: edition, mechanical: int, wisdom: int, dexterity: int, level: int, difficulty: int, lockpicking: int,
       electronic: bool, electronics: bool, kit: int, breath: int, morale: int, chance: int, odds: real}
  disarms:
    from: disarm-chances.csv
    fields:
      {edition: edition, explosives: int, mechanical: int, wisdom: int, dexterity: int, level: int, trap_level: int,
       electronic: bool, electronics: bool, breath: int, morale: int, chance: int, odds: real}
  bombs:
    from: bomb-chances.csv
    fields: {edition: edition, explosives: int, wisdom: int, level: int, breath: int, morale: int, chance: int, odds: real}
  smashes:
    from: smash-chances.csv
    fields:
      {edition: edition, strength: int, difficulty: int, damage: int, crowbar: bool, breath: int, morale: int,
       chance: int, odds: real}
  detections:
    from: detection.csv
    fields: {level: int, explosives: int, wisdom: int, examining: bool, wounded: bool, mean: real, lowest: int, highest: int}
rules:
  ja2/no-content: {severity: off}
  ja2/trap-inverted: {severity: off}
  pick:
    for: picks
    when: edition == params.edition
    require: |
      chance == pick_chance(mechanical, wisdom, dexterity, level, difficulty, lockpicking, electronic, electronics, kit,
                            breath, morale) and
      abs((if difficulty == 254 then 0 else success_odds(chance)) - odds) < 1e-11
  disarm:
    for: disarms
    when: edition == params.edition
    require: |
      chance == disarm_chance(explosives, mechanical, wisdom, dexterity, level, trap_level, electronic, electronics,
                              breath, morale) and abs(success_odds(chance) - odds) < 1e-11
  bomb:
    for: bombs
    when: edition == params.edition
    require: chance == bomb_chance(explosives, wisdom, level, breath, morale) and abs(charge_odds(chance) - odds) < 1e-11
  smash:
    for: smashes
    when: edition == params.edition
    require: |
      chance == smash_chance(strength, difficulty, damage, crowbar, breath, morale) and
      abs(success_odds(chance) - odds) < 1e-11
  detection:
    for: detections
    let: {seen: "trap_detection(level, explosives, wisdom, examining, wounded)"}
    require: abs(mean(seen) - mean) < 1e-11 and lowest(seen) == lowest and highest(seen) == highest
