params:
  max_kicks: {default: 20.0, doc: "The most tries, on average, that count as being able to kick or pry a lock open."}
  novice_skill: {default: 60, doc: "A level 1 novice's strength, dexterity, wisdom and mechanical skill."}
  trivial_odds: {default: 0.9, min: 0, max: 1, doc: A lock is trivial if a novice opens it this often within `novice_tries`.}
  novice_tries: {default: 3, min: 1, doc: How often a novice tries.}

rules:
  lock-type:
    doc: >
      The engine's lock types are 1 to 5, and only 3 and 4 take the electronic check. The stock file counts from 0, so
      its "electronic" locks are picked as mechanical ones.
    severity: warning
    for: locks
    when: not placeholder
    require: ubLockType >= 1 and ubLockType <= 5
    at: ubLockType
    message: "{title} has type {ubLockType}, which the engine does not have"
    help: use 1 regular, 2 padlock, 3 card, 4 electronic or 5 special
    examples:
      pass: [{locks: [{ubLockID: 1, ubEditorName: Crate, ubLockType: 1}, {ubLockID: 2, ubEditorName: Unused 2}]}]
      fail: [{locks: [{ubLockID: 1, ubEditorName: Crate, ubLockType: 0}]}]

  difficulty-wraps:
    doc: The engine negates a difficulty in a signed byte, which turns 129 to 253 into a bonus.
    for: locks
    each: difficulty in [ubPickDifficulty, ubSmashDifficulty]
    require: difficulty < 129 or difficulty > 253
    at: difficulty
    message: "{title} has a difficulty of {difficulty}, which the engine turns into a bonus of {256 - difficulty}"
    help: use at most 128, or 254 for impossible
    examples:
      pass: [{locks: [{ubLockID: 1, ubPickDifficulty: 128, ubSmashDifficulty: 254}]}]
      fail: [{locks: [{ubLockID: 1, ubSmashDifficulty: 129}]}]

  lock-unopenable:
    doc: >
      A lock that is not marked impossible should give way to somebody: to a lockpick, to a crowbar within `max_kicks`
      tries, or to one shaped charge. It is checked only where there is a roster or there are profiles.
    severity: warning
    for: locks
    let:
      hired: "[p for p in profiles if count(roster) == 0 and p.Type <= 3 and p.bLifeMax > 0]"
      strongest: max([m.strength for m in roster] + [p.bStrength for p in hired])
      charge: max(explosives[i.ubClassIndex].ubDamage otherwise 0 for i in items if i.LockBomb != 0) otherwise 0
      wraps: any(d >= 129 and d <= 253 for d in [ubPickDifficulty, ubSmashDifficulty])
      pickable: |
        any(pick_chance(m.mechanical, m.wisdom, m.dexterity, m.level, ubPickDifficulty, m.lockpicking, electronic,
                        m.electronics) > 0 for m in roster) or
        any(profile_pick_chance(p, self) > 0 for p in hired)
    when: not placeholder and not wraps and not (ubPickDifficulty == 254 and ubSmashDifficulty == 254) and strongest != null
    require: |
      (ubPickDifficulty != 254 and pickable) or charges_needed(charge, ubSmashDifficulty) == 1 or
      (ubSmashDifficulty != 254 and expected_kicks(strongest, ubSmashDifficulty, crowbar = true) <= max_kicks)
    at: ubPickDifficulty
    message: no merc can pick, kick, pry or blast {title}, at difficulties {ubPickDifficulty} and {ubSmashDifficulty}
    help: lower one of them, or set both to 254 if it is meant to need its key
    examples:
      pass:
        - roster: &one [{name: a, level: 5, strength: 80, dexterity: 80, wisdom: 80, mechanical: 90}]
          locks: [{ubLockID: 1, ubPickDifficulty: 50, ubSmashDifficulty: 120}, {ubLockID: 2, ubPickDifficulty: 254, ubSmashDifficulty: 254}]
      fail:
        - {roster: *one, locks: [{ubLockID: 1, ubPickDifficulty: 90, ubSmashDifficulty: 120}]}

  lock-trivial:
    doc: A lock that a novice nearly always opens within a few tries costs the player time and nothing else.
    severity: note
    for: locks
    when: not placeholder
    let:
      pick: pick_chance(novice_skill, novice_skill, novice_skill, 1, ubPickDifficulty, electronic = electronic)
      kick: smash_chance(novice_skill, ubSmashDifficulty)
      odds: 1 - (1 - success_odds(max(pick, kick))) ^ novice_tries
    require: odds < trivial_odds
    at: if pick > kick then ubPickDifficulty else ubSmashDifficulty
    message: a novice opens {title} {odds:.0%} of the time within {novice_tries} tries
    examples:
      pass: [{locks: [{ubLockID: 1, ubEditorName: Door, ubPickDifficulty: 17, ubSmashDifficulty: 45}]}]
      fail: [{locks: [{ubLockID: 1, ubEditorName: Latch, ubPickDifficulty: 1, ubSmashDifficulty: 1}]}]

  trap-undetectable:
    doc: The best merc notices a trap of level 12 in passing, and of 17 by examining it. A higher one gives no warning.
    severity: warning
    for: doors
    when: trap_id != null
    let:
      casual: highest(trap_detection(10, 100, 100))
      examined: highest(trap_detection(10, 100, 100, examining = true))
    require: trap_level <= casual
    at: trap_level
    message: >-
      the trap at {map} {gridno} has level {trap_level}, which nobody notices
      {if trap_level > examined then "even by examining it" else "without examining it"}
    help: the best merc notices level {casual} in passing, and {examined} by examining
    examples:
      pass: [{doors: [{map: a, gridno: 1, trap_id: 1, trap_level: 12}]}]
      fail: [{doors: [{map: a, gridno: 1, trap_id: 1, trap_level: 13}]}]

  trap-inverted:
    doc: All editions but Stracciatella add a trap's level to the chance of disarming it, where they should subtract it.
    severity: warning
    when: any(door.trap_id != null for door in doors)
    let:
      easy: success_odds(disarm_chance(50, 50, 70, 70, 3, 1))
      hard: success_odds(disarm_chance(50, 50, 70, 70, 3, 6))
    require: hard <= easy
    message: >-
      in the edition {edition}, a higher trap level is easier to disarm: a merc of skill 50 disarms level 1
      {easy:.0%} of the time, and level 6 {hard:.0%}
    help: raise a trap's level only to hide it better, or set the param `edition` to stracciatella if you play that
    examples:
      pass:
        - {params: {edition: stracciatella}, doors: &trapped [{map: a, gridno: 1, trap_id: 1}]}
        - {params: {edition: vanilla}, doors: [{map: a, gridno: 1}]}
      fail: [{params: {edition: vanilla}, doors: *trapped}, {params: {edition: v113}, doors: *trapped}]

  trap-never-fires:
    doc: The game springs a trap only on a locked door, and a trap level does nothing without a trap.
    severity: warning
    for: doors
    require: if trap_id == null then trap_level == 0 else locked
    at: trap_level
    message: >-
      the door at {map} {gridno}
      {if trap_id == null then "has trap level " + text(trap_level) + ", but no trap" else "is trapped, but not locked"}
    examples:
      pass: [{doors: [{map: a, gridno: 1, locked: true, trap_id: 1, trap_level: 3}, {map: a, gridno: 2}]}]
      fail:
        - doors: [{map: a, gridno: 1, locked: false, trap_id: 1, trap_level: 3}]
        - doors: [{map: a, gridno: 1, locked: true, trap_level: 3}]

  placeholder-lock:
    doc: An unused or reserved lock has no difficulty, so the door opens to anybody.
    for: doors
    when: lock_id != null
    require: not lock_id.placeholder
    at: lock_id
    message: the door at {map} {gridno} uses {lock_id.title}, which is a placeholder
    examples:
      pass: [{locks: [{ubLockID: 4, ubEditorName: House}], doors: &door [{map: a, gridno: 1, lock_id: 4}]}]
      fail: [{locks: [{ubLockID: 4, ubEditorName: Unused 4}], doors: *door}]

  shaped-charge:
    doc: The game reads a lock bomb's damage from the explosives table, and crashes if the item is no explosive.
    for: items
    when: LockBomb != 0
    require: bit_and(usItemClass, 256 + 512) != 0
    at: LockBomb
    message: item {uiIndex} ({szItemName}) is flagged LockBomb, but its class {usItemClass} is no explosive's
    help: give it class 256 or 512, or clear the flag
    examples:
      pass: [{items: [{uiIndex: 1, LockBomb: 1, usItemClass: 512}]}]
      fail: [{items: [{uiIndex: 1, LockBomb: 1, usItemClass: 2}]}]
