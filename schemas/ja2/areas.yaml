since: "1.1"
use: [locks.yaml, lock-rules.yaml]

types:
  entrance:
    doc: A way between two areas, which works in both directions.
    fields:
      from: ref<areas>
      door: {type: optional<ref<doors>>, doc: "Its map and gridno, as in `villa,11570`. Without one the way is open."}

tables:
  areas:
    doc: Parts of maps, with the doors between them and the items that lie in them.
    from: "map-areas.{csv,xml,yaml,json,xlsx}"
    key: name
    optional: true
    only: []
    fields:
      name: string
      start: {type: bool, default: false, doc: The roster starts here. What it carries counts as lying here.}
      entrances: {type: list<entrance>, split: [";", " "]}
      holds: {type: list<ref<items>>, split: " "}
      reachable:
        circular: false
        value: |
          start or any(e.from.reachable and can_pass(e.door) for e in entrances) or
          any(a.reachable and can_pass(e.door) for a in referrers(areas.entrances.from) for e in a.entrances if e.from == self)
      lock_in_the_way:
        doc: Of the locks at which the ways here stop, the lowest id; null if it is reached, or if no way leads here.
        type: optional<int>
        circular: null
        value: |
          let ways = [{area: e.from, door: e.door} for e in entrances] +
                     [{area: a, door: e.door} for a in referrers(areas.entrances.from) for e in a.entrances if e.from == self];
          if reachable then null
          else min([w.door.lock_id.ubLockID otherwise 255 for w in ways if w.area.reachable] +
                   [w.area.lock_in_the_way for w in ways if w.area.lock_in_the_way != null])

chains:
  kicks:
    doc: Kicks, or tries with a crowbar, until a lock opens. One that misses by up to 9 damages the lock.
    args:
      strength: int
      difficulty: int
      damage: {type: int, default: 0}
      crowbar: {type: bool, default: false}
      breath: {type: int, default: 100}
      morale: {type: int, default: 50}
    start: {dented: damage, open: 0}
    step: |
      let chance = smash_chance(strength, difficulty, dented, crowbar, breath, morale);
      if difficulty == 254 then [dented, 0]
      else roll face = uniform(0, roll_faces(chance) - 1);
        if face < winning_faces(chance) then [0, 1]
        else if face <= chance + 9 and chance < 99 then [dented + 10 + chance - face, 0]
        else [dented, 0]
    until: open == 1
    examples:
      - all(kicks(70, d).mean_steps == expected_kicks(70, d) for d in [0, 45, 120])
      - chance(kicks(100, 20, limit = 1).finished) == 0.8 and chance(kicks(100, 254).finished) == 0

functions:
  can_force:
    doc: Whether some merc can pick, blast, kick or pry a lock open, as `lock-unopenable` judges that, with the tools that are found.
    args: {lock: locks}
    value: |
      let hired = [p for p in profiles if count(roster) == 0 and p.Type <= 3 and p.bLifeMax > 0];
      let strongest = max([m.strength for m in roster] + [p.bStrength for p in hired]);
      let smash = lock.ubSmashDifficulty;
      let can_smash = smash != 254 and strongest != null;
      any(d >= 129 and d <= 253 for d in [lock.ubPickDifficulty, smash]) or
      (can_smash and kicks(strongest, smash).mean_steps <= max_kicks) or
      (can_smash and kicks(strongest, smash, crowbar = true).mean_steps <= max_kicks and
       any(a.reachable for a in areas for i in a.holds if i.Crowbar != 0)) or
      (lock.ubPickDifficulty != 254 and
       (any(pick_odds(m, lock) > 0 for m in roster) or any(profile_pick_chance(p, lock) > 0 for p in hired)) and
       any(a.reachable for a in areas for i in a.holds if i.LocksmithKit != 0)) or
      any(a.reachable for a in areas for i in a.holds
          if i.LockBomb != 0 and charges_needed(explosives[i.ubClassIndex].ubDamage otherwise 0, smash) == 1)
  can_pass:
    doc: Whether the roster gets through a door, with its key or by force.
    args: {door: {type: doors, default: null}}
    value: |
      let key = door.lock_id.usKeyItem.usItem;
      door == null or not door.locked or
      (door.lock_id != null and
       (any(a.reachable for a in areas if key != null and key in a.holds) or can_force(door.lock_id)))
  way_blocked:
    doc: Why an area is not reached, in words.
    args: {area: areas}
    value: |
      if area.lock_in_the_way == null then "no way leads there from an area that is a `start`"
      else (locks[area.lock_in_the_way].title otherwise "a lock that nothing opens") + " is in the way"

rules:
  area-unreachable:
    doc: Every area should be open to the roster, with the keys and tools that it can find on the way.
    for: areas
    require: reachable
    message: "the roster can never reach {name}: {way_blocked(self)}"
    help: put a key or a tool where it can be had first, or ease the lock
    see: [{at: "locks[lock_in_the_way]", label: the lock}]
    examples:
      pass:
        - &map
          items: [{uiIndex: 20, szItemName: Key}, {uiIndex: 8, szItemName: Crowbar, Crowbar: 1}]
          keys: [{ubIndex: 0, usItem: 20}]
          roster: [{name: a, level: 1, strength: 60, dexterity: 50, wisdom: 50, mechanical: 0}]
          locks:
            - {ubLockID: 1, ubEditorName: Vault, usKeyItem: 0, ubPickDifficulty: 254, ubSmashDifficulty: 254}
            - {ubLockID: 2, ubEditorName: Shed, usKeyItem: 0, ubPickDifficulty: 254, ubSmashDifficulty: 50}
          doors: [{map: m, gridno: 1, locked: true, lock_id: 1}, {map: m, gridno: 2, locked: true, lock_id: 2}]
          areas:
            - {name: yard, start: true, holds: [8]}
            - {name: shed, entrances: [{from: yard, door: "m,2"}], holds: [20]}
            - {name: vault, entrances: [{from: yard, door: "m,1"}]}
      fail:
        - areas: [{name: yard, start: true}, {name: island}]

  tool-unreachable:
    doc: A key or tool that lies only where the roster cannot get is lost. Often it is behind the very lock that needs it.
    for: areas
    each: item in holds
    when: item.Crowbar != 0 or item.LocksmithKit != 0 or item.LockBomb != 0 or any(k.usItem == item for k in keys)
    require: any(a.reachable for a in areas if item in a.holds)
    at: item
    message: >-
      {item.szItemName} lies in {name}, which the roster can never reach:
      {way_blocked(self)}{if locks[lock_in_the_way].usKeyItem.usItem == item then ", and this is its key" else ""}
    examples:
      pass: [*map]
      fail:
        - items: [{uiIndex: 8, szItemName: Crowbar, Crowbar: 1}]
          areas: [{name: yard, start: true}, {name: island, holds: [8]}]

charts:
  kicking:
    kind: line
    title: Kicking a lock open
    doc: The odds that a merc of strength 85 has opened it within so many kicks. Near misses weaken the lock.
    each: ["difficulty in [30, 45, 60, 75, 90]", "tries in range(1, 30)"]
    x: tries
    y: chance(kicks(85, difficulty).steps <= tries)
    series: difficulty {difficulty}
    x_label: kicks
    y_label: odds
    percent: true
