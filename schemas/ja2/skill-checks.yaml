# Every `div` truncates toward zero, left to right, as the game's C does.
enums:
  edition:
    vanilla: {doc: The released game.}
    stracciatella: {doc: The port; it subtracts a trap's level where the others add it.}
    v113: {doc: 1.13 r7609 with the old traits.}
    article: {doc: "Vanilla as the well-known article on skill checks describes it, where that differs."}

params:
  edition: {type: edition, default: vanilla, doc: Whose arithmetic to follow.}

functions:
  fatigue:
    doc: The percentage by which tiredness counts against a skill.
    args: {breath: int}
    value: |
      if breath >= 85 then 0 else if breath >= 70 then 10 else if breath >= 50 then 25 else if breath >= 30 then 50
      else if breath >= 15 then 75 else if breath >= 1 then 90 else 100
  check_chance:
    doc: The steps that every check shares, from a skill to a chance of 0 to 99.
    args: {skill: int, modifier: int, breath: int, morale: int, has_threshold: {type: bool, default: true}}
    value: |
      let rested = skill - skill * fatigue(breath) div 100 div 2;
      let modified = if edition == "v113" and modifier == -100 then 0 else rested + modifier;
      let mood = if morale > 50 then (morale - 45) div 10 else 2 * (morale - 50) div 5;
      if has_threshold and modified < (if edition == "v113" then 15 else 30) then 0 else clamp(modified + mood, 0, 99)

  pick_chance:
    doc: The chance to pick a lock. Difficulty 254 means impossible, and the attempt then fails whatever this gives.
    args:
      mechanical: int
      wisdom: int
      dexterity: int
      level: int
      difficulty: int
      lockpicking: {type: int, default: 0, doc: "The trait's level, 0 to 2."}
      electronic: {type: bool, default: false, doc: Whether the lock is.}
      electronics: {type: bool, default: false, doc: Whether the merc has the trait.}
      kit: {type: int, default: 100, doc: The locksmith kit's condition.}
      breath: {type: int, default: 100}
      morale: {type: int, default: 50}
    value: |
      let trained = mechanical * (wisdom + 100) div 200 * (dexterity + 100) div 200 + 3 * level + 25 * lockpicking;
      let suited = if electronic and not electronics then trained div 2 else trained;
      check_chance(if mechanical == 0 then 0 else suited * kit div 100,
                   if difficulty == 254 then -100 else -difficulty, breath, morale)
    examples:
      - pick_chance(60, 94, 36, 5, 4, lockpicking = 2, kit = 96, breath = 0, morale = 19) == 34

  disarm_chance:
    doc: The chance to disarm a trap. All editions but Stracciatella add the trap's level, which makes worse traps easier.
    args:
      explosives: int
      mechanical: int
      wisdom: int
      dexterity: int
      level: int
      trap_level: int
      electronic: {type: bool, default: false}
      electronics: {type: bool, default: false}
      breath: {type: int, default: 100}
      morale: {type: int, default: 50}
    value: |
      let knowledge = if electronic then max(mechanical, explosives) else explosives;
      let hands = if edition == "article" and not electronic then 0 else 2 * dexterity;
      let trained = (7 * knowledge + hands + 10 * level) div 10 - (100 - wisdom) div 5;
      let suited = if electronic and not electronics then 3 * trained div 4 else trained;
      check_chance(if knowledge == 0 then 0 else suited, (if edition == "stracciatella" then -7 else 7) * trap_level,
                   breath, morale, has_threshold = edition != "article")
    examples:
      - disarm_chance(63, 56, 85, 90, 2, 3, breath = 1, morale = 12) == 40

  bomb_chance:
    doc: The chance to plant a bomb, such as a shaped charge.
    args: {explosives: int, wisdom: int, level: int, breath: {type: int, default: 100}, morale: {type: int, default: 50}}
    value: |
      let basic = (7 * explosives + 2 * wisdom + 10 * level) div 10;
      let steps = basic div 25;
      check_chance((basic + 100 * steps) div (steps + 1), 0, breath, morale, has_threshold = false)
    examples:
      - bomb_chance(3, 87, 6, breath = 1, morale = 79) == 38

  smash_chance:
    doc: The chance to kick or pry a lock open, given the damage that it has taken.
    args:
      strength: int
      difficulty: int
      damage: {type: int, default: 0}
      crowbar: {type: bool, default: false}
      breath: {type: int, default: 100}
      morale: {type: int, default: 50}
    value: |
      check_chance(strength + (if crowbar then 20 else 0), if difficulty == 254 then -100 else damage - difficulty,
                   breath, morale)
    examples:
      - smash_chance(66, 55, damage = 54, breath = 14, morale = 85) == 40

  roll_faces:
    doc: The number of faces of the roll that a chance is tested against.
    args: {chance: int}
    value: if edition == "v113" then 115 - chance div 3 else 100
  winning_faces:
    doc: How many of those faces succeed.
    args: {chance: int}
    value: if edition == "article" then chance + 1 else chance
  success_odds:
    doc: The probability, 0 to 1, that a check of this chance succeeds.
    args: {chance: int}
    value: min(1, winning_faces(chance) / roll_faces(chance))
    examples:
      - success_odds(34) == 0.34
  charge_odds:
    doc: Likewise for a shaped charge, which forgives a near miss.
    args: {chance: int}
    value: min(1, (chance + 21) / roll_faces(chance))
    examples:
      - charge_odds(38) == 0.59

  trap_detection:
    doc: A trap is seen when this reaches its level.
    args:
      level: int
      explosives: int
      wisdom: int
      examining: {type: bool, default: false}
      wounded: {type: bool, default: false}
    returns: dice
    value: |
      let casual = level + explosives div 40 - (100 - wisdom) div 20;
      max(1, casual + (if examining then uniform(0, max(0, casual div 3 + 1)) else 0) - (if wounded then uniform(0, 2) else 0))
    examples:
      - highest(trap_detection(10, 100, 100)) == 12 and highest(trap_detection(10, 100, 100, examining = true)) == 17

  expected_kicks:
    doc: >
      The mean number of kicks, or tries with a crowbar, until a lock opens; null if it is impossible. A try that
      misses by up to 9 damages the lock, even at chance 0.
    args:
      strength: int
      difficulty: int
      damage: {type: int, default: 0}
      crowbar: {type: bool, default: false}
      breath: {type: int, default: 100}
      morale: {type: int, default: 50}
    returns: optional<real>
    value: |
      let chance = smash_chance(strength, difficulty, damage, crowbar, breath, morale);
      let faces = roll_faces(chance);
      let dents = [10 + chance - face for face in range(winning_faces(chance), min(chance + 9, faces - 1))];
      if difficulty == 254 then null
      else if chance == 99 then 1 / success_odds(chance)
      else (faces + sum(expected_kicks(strength, difficulty, damage + dent, crowbar, breath, morale) for dent in dents))
           / (min(winning_faces(chance), faces) + len(dents))
    examples:
      - expected_kicks(100, 0) == 100 / 99
      - expected_kicks(100, 2) == (100 + 2 * 100 / 99) / 100
      - expected_kicks(100, 254) == null
  charges_needed:
    doc: How many shaped charges of this damage open a lock; null if it is impossible.
    args: {charge_damage: int, difficulty: int}
    value: if difficulty == 254 or charge_damage <= 0 then null else difficulty div (2 * charge_damage) + 1
    examples:
      - charges_needed(30, 59) == 1 and charges_needed(30, 60) == 2
