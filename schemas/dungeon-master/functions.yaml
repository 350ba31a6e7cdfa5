functions:
  skill_level:
    doc: How often the experience can be halved while it is 500 or more. A hidden skill first averages with its parent.
    args: {experience: int, parent_experience: {type: int, default: null}}
    returns: int
    value: |
      if parent_experience != null then skill_level((experience + parent_experience) div 2)
      else if experience < 500 then 0
      else 1 + skill_level(experience div 2)
    examples:
      - skill_level(499) == 0 and skill_level(500) == 1 and skill_level(1000) == 2
      - skill_level(0, 2000) == 2
  experience_for:
    doc: The experience at which an attack of this level is offered.
    args: {required_level: int}
    value: if required_level <= 1 then 0 else 500 * 2 ^ (required_level - 2)
    examples:
      - all(skill_level(experience_for(n)) + 1 == n for n in range(1, 16))
      - experience_for(0) == 0
  weapon_kind:
    doc: What a weapon of this class is.
    args: {class: int}
    returns: weapon_kind
    value: |
      if class == 0 then "swing"
      else if class == 1 then "throwing_star"
      else if class == 2 then "dagger_or_axe"
      else if class == 10 then "arrow"
      else if class == 11 then "rock"
      else if class == 12 then "poison_dart"
      else if class >= 16 and class <= 31 then "bow"
      else if class >= 32 and class <= 47 then "sling"
      else if class >= 112 then "magical"
      else "unused"
    examples:
      - weapon_kind(31) == "bow" and weapon_kind(48) == "unused" and weapon_kind(112) == "magical"
  strength_bonus:
    doc: What the levels of Swing, Throw and Shoot add to the strength behind a weapon of this class.
    args: {class: int, swing: int, throw: int, shoot: int}
    value: |
      2 * ((if class == 0 or class == 2 then swing + 1 else 0) +
           (if class >= 1 and class <= 15 then throw + 1 else 0) +
           (if class >= 16 and class <= 111 then shoot + 1 else 0))
    examples:
      - strength_bonus(2, 3, 1, 9) == 12 and strength_bonus(20, 3, 1, 9) == 20 and strength_bonus(112, 3, 1, 9) == 0
  offered_attacks:
    doc: The attacks of a combo that a champion can use. `levels` has the level of each skill, 0 to 19.
    args: {combo: combos, levels: list<int>}
    value: |
      [slot.type for slot in combo.attacks
       if slot.type != 0 and (levels[slot.type.skill.index] otherwise 0) + 1 >= slot.skill_level]
  hit_chance:
    doc: The chance to hit without the better dexterity.
    args: {hit_probability: int}
    value: chance(1d75 <= hit_probability or 1d4 == 1)
    examples:
      - hit_chance(0) == 0.25 and hit_chance(30) == 0.55 and hit_chance(75) == 1
  skill_bonus_chance:
    doc: The chance of 10 more damage at this skill level.
    args: {level: int}
    value: chance(level >= uniform(0, 63))
    examples:
      - skill_bonus_chance(0) == 1 / 64 and skill_bonus_chance(15) == 0.25
  monster_damage:
    doc: A monster's blow, given the dungeon level's multiplier and the champion's level in Parry.
    args: {attack: int, multiplier: int, parry_level: int}
    returns: dice
    value: |
      roll damage = attack + 2 * multiplier + uniform(0, 15) - 2 * (parry_level + 1);
      if damage > 1 then damage else if coin(0.5) then 0 else uniform(2, 5)
    examples:
      - mean(monster_damage(20, 1, 0)) == 27.5
      - mean(monster_damage(0, 0, 10)) == 1.75
