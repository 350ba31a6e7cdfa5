use: [skill-checks.yaml]

tables:
  keys:
    from: {files: "TableData/{,Items/}Keys.xml", records: KEYS/KEY}
    key: ubIndex
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    fields:
      ubIndex: u8
      usItem: {type: optional<ref<items>>, none: [0]}

  locks:
    doc: A difficulty of 254 means impossible.
    from: {files: "TableData/{,Items/}Locks.xml", records: LOCKS/LOCK}
    key: ubLockID
    <<: *engine_table
    fields:
      ubLockID: {type: u8, max: 254}
      ubEditorName: string
      usKeyItem: ref<keys>
      ubLockType: {type: u8, doc: "1 regular, 2 padlock, 3 card, 4 electronic, 5 special."}
      ubPickDifficulty: {type: u8, tune: true}
      ubSmashDifficulty: {type: u8, tune: true}
      electronic: {value: ubLockType == 3 or ubLockType == 4, doc: Whether picking it takes the electronic check.}
      placeholder:
        doc: An unused or reserved slot.
        value: |
          matches(ubEditorName, "(?i)(unused|reserved).*") or
          (ubPickDifficulty == 0 and ubSmashDifficulty == 0 and ubEditorName in ["", "Limit test"])
      title: {value: '"lock " + text(ubLockID) + " (" + ubEditorName + ")"', only: []}

  traps:
    from: ja2-traps.csv
    key: id
    fields:
      id: u8
      name: string
      stops_action: bool
      recurs: bool
      silent: bool
      electronic: {type: bool, doc: Whether disarming it takes the electronic check.}

  doors:
    from: "doors.{csv,xml,yaml,json,xlsx}"
    key: [map, gridno]
    optional: true
    fields:
      map: string
      gridno: u32
      locked: {type: bool, default: false}
      trap_level: {type: u8, default: 0, tune: true}
      trap_id: {type: optional<ref<traps>>, none: [0]}
      lock_id: {type: optional<ref<locks>>, none: [255], doc: Lock 255 is the engine's lock that nothing opens.}

  roster:
    doc: The mercs that locks are judged against. Without any, the hireable mercs of `profiles` are.
    from: "roster.{csv,xml,yaml,json,xlsx}"
    key: name
    optional: true
    fields:
      name: string
      level: {type: u8, min: 1, max: 10}
      strength: {type: u8, max: 100}
      dexterity: {type: u8, max: 100}
      wisdom: {type: u8, max: 100}
      mechanical: {type: u8, max: 100}
      explosives: {type: u8, max: 100}
      lockpicking: {type: u8, max: 2, default: 0}
      electronics: {type: bool, default: false}

functions:
  pick_odds:
    doc: The probability that a rested merc of the roster picks a lock at one try.
    args: {merc: roster, lock: locks}
    value: |
      if lock.ubPickDifficulty == 254 then 0
      else success_odds(pick_chance(merc.mechanical, merc.wisdom, merc.dexterity, merc.level, lock.ubPickDifficulty,
                                    merc.lockpicking, lock.electronic, merc.electronics))
  profile_pick_chance:
    doc: "`pick_chance` for a profile, by its old traits: 1 is lockpicking and 3 electronics."
    args: {merc: profiles, lock: locks}
    value: |
      let traits = [merc.bOldSkillTrait, merc.bOldSkillTrait2];
      pick_chance(merc.bMechanical, merc.bWisdom, merc.bDexterity, merc.bExpLevel, lock.ubPickDifficulty,
                  count(trait == 1 for trait in traits), lock.electronic, 3 in traits)
