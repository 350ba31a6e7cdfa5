use: [combat.yaml]

types:
  armed_limb:
    fields:
      limb: limb
      weapon: ref<objects>
      other_hand: {type: optional<limb>, doc: The second limb that holds a two-handed weapon.}
      level: {type: int, default: 1, doc: "The mutation's level, for an extra arm."}

tables:
  objects:
    doc: >
      Object blueprints. A mod's inherit from the base game, which is usually not there, so a weapon is judged on what it
      states: its dice and tier are needed, its cap is its tier's usual one, and the rest takes its default. Each field
      is one attribute of one part, stat or tag, so these merge attribute by attribute.
    from:
      - {files: ["ObjectBlueprints.xml", "ObjectBlueprints/**/*.xml"], records: objects/object}
      - {files: "**/*.xml", root: objects, records: objects/object}
    key: Name
    open: true
    assume_defaults: true
    inherit: Inherits
    merge_if: ["Load[$text=Merge]", "Load[$text=MergeIfExists]"]
    patch: replace
    abstract: tag[Name=BaseObject]
    unknown: typos
    ignore: [stag]
    ignore_case: [files]
    fields:
      Name: string
      display_name:
        type: optional<string>
        from: part[Name=Render]/DisplayName
        unset_by: removepart[Name=Render]
      weapon_parts:
        type: list<string>
        from: part[Name=MeleeWeapon]/Name
        unset_by: &removed removepart[Name=MeleeWeapon]
      BaseDamage: {type: dice, from: "part[Name=MeleeWeapon]/BaseDamage", unset_by: *removed, default: 5, assume: false, tune: true}
      PenBonus:
        doc: A two-handed weapon's +1 is written here.
        type: int
        from: part[Name=MeleeWeapon]/PenBonus
        unset_by: *removed
        default: 0
        tune: true
      MaxStrengthBonus: {type: int, from: "part[Name=MeleeWeapon]/MaxStrengthBonus", unset_by: *removed, default: 0, tune: true}
      HitBonus: {type: int, from: "part[Name=MeleeWeapon]/HitBonus", unset_by: *removed, default: 0}
      Skill: {type: string, from: "part[Name=MeleeWeapon]/Skill", unset_by: *removed, default: Cudgel}
      UsesTwoSlots: {type: bool, from: "part[Name=Physics]/UsesTwoSlots", unset_by: "removepart[Name=Physics]", default: false}
      vibro_parts: {type: list<string>, from: "part[Name=VibroWeapon]/Name", unset_by: "removepart[Name=VibroWeapon]"}
      AV: {type: optional<int>, from: "stat[Name=AV]/Value"}
      DV: {type: optional<int>, from: "stat[Name=DV]/Value"}
      Tier:
        doc: As the tag has it; `tier` is its number, where that is 0 to 8.
        type: optional<string>
        from: tag[Name=Tier]/Value
        none: ["*delete", "*noinherit"]
        assume: false
      qud_natural:
        doc: What marks it as a part of the body, such as a claw.
        type: list<string>
        from: ["intproperty[Name=Natural]/Value", "part[Name=NaturalEquipment]/Name", "tag[Name=NaturalGear]/Name"]
        none: ["0"]

      is_weapon: {value: len(weapon_parts) > 0}
      is_vibro: {value: len(vibro_parts) > 0}
      tier: {value: 'if matches(trim(Tier otherwise ""), "0*[0-8]") then round(number(Tier)) else null'}
      hit_damage:
        doc: The mean damage of a hit on the armour of its tier, by a wielder who is strong enough to reach its cap.
        value: |
          if not is_weapon or tier == null or tier_armour[tier] == null then null
          else mean(BaseDamage) * mean(weapon_penetrations(self, tier_strength[tier], tier_armour[tier]))

  loadouts:
    doc: What a character fights with, for `round_damage`.
    from: "loadouts.{yaml,xml,json}"
    key: name
    optional: true
    fields:
      name: string
      strength: int
      to_hit: {type: int, default: 0}
      dual_wield: {type: int, min: 0, max: 3, default: 0, doc: How many of the Dual Wield skills it has.}
      jab: {type: bool, default: false}
      limbs: list<armed_limb>

params:
  tier_armour: {default: [2, 3, 4, 5, 6, 7, 8, 9, 10], min_items: 9, doc: The AV that is usual at tiers 0 to 8.}
  tier_strength:
    default: [18, 20, 22, 24, 26, 28, 30, 32, 34]
    min_items: 9
    doc: The strength of a melee character at tiers 0 to 8.

functions:
  weapon_bonus:
    doc: A weapon's penetration bonus within its cap is the lesser of this and `weapon_cap`. A vibro weapon's is the AV.
    args: {weapon: objects, strength: int, av: int}
    value: if weapon.is_vibro then av else stat_modifier(strength) + weapon.PenBonus
  weapon_cap:
    doc: Where only a parent that is not here could give its MaxStrengthBonus, that is the usual one, its tier plus 1.
    args: {weapon: objects, av: int}
    value: |
      let is_usual = not known(weapon.MaxStrengthBonus) and weapon.tier != null;
      if weapon.is_vibro then av else (if is_usual then weapon.tier + 1 else weapon.MaxStrengthBonus) + weapon.PenBonus
  weapon_penetrations:
    doc: How often a hit with this weapon penetrates, in hands of this strength.
    args: {weapon: objects, strength: int, av: int}
    value: penetrations(weapon_bonus(weapon, strength, av), av, weapon_cap(weapon, av))
  round_damage:
    doc: The mean damage of a whole round, from all of a loadout's limbs.
    args:
      loadout: loadouts
      dv: int
      av: int
      charging: {type: bool, default: false}
      flurry: {type: bool, default: false}
      situation: {type: int, default: 0, doc: What `situation_bonus` gives for sharp weapons or a sleeping target.}
      masterwork: {type: bool, default: false}
    value: |
      sum(
        let weapon = arm.weapon;
        let jab = loadout.jab and weapon.Skill == "ShortBlades" and len(weapon.qud_natural) == 0;
        let hands = [arm.limb, arm.other_hand otherwise arm.limb];
        max(attack_chance(hand, loadout.dual_wield, arm.level, jab, charging, flurry) for hand in hands) *
        mean(swing_damage(weapon.BaseDamage, weapon_bonus(weapon, loadout.strength, av) + situation,
                          weapon_cap(weapon, av) + situation, loadout.to_hit + weapon.HitBonus, dv, av,
                          long_blade = weapon.Skill == "LongBlades", masterwork = masterwork))
        for arm in loadout.limbs)

charts:
  armour:
    kind: line
    title: Damage against armour
    doc: The mean damage of a hit, by a wielder of the weapon's tier.
    for: objects
    each: av in range(0, 14)
    when: hit_damage != null
    x: av
    y: mean(BaseDamage) * mean(weapon_penetrations(self, tier_strength[tier], av))
    series: "{display_name otherwise Name}"
    x_label: the target's AV
    y_label: mean damage of a hit
  swing:
    kind: distribution
    title: The damage of one swing
    doc: Against DV 6 and the armour of the weapon's tier, misses and criticals included.
    for: objects
    when: hit_damage != null
    x: |
      let av = tier_armour[tier];
      swing_damage(BaseDamage, weapon_bonus(self, tier_strength[tier], av), weapon_cap(self, av), 2 + HitBonus, 6, av,
                   long_blade = Skill == "LongBlades")
    series: "{display_name otherwise Name}"
    x_label: damage
