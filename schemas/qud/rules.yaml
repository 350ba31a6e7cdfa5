params:
  tier_damage:
    default: [2.4, 3.0, 4.2, 5.4, 6.5, 7.7, 8.3, 9.5, 11.0]
    min_items: 9
    doc: The mean damage of a hit by a plain one-handed weapon of tiers 0 to 8, on the armour of its tier.
  damage_band: {default: 3.0, min: 1, doc: By what factor a weapon may be above or below its tier's damage.}
  least_penetration: {default: 0.5, min: 0, max: 1, doc: The least chance to penetrate the armour of a weapon's tier.}

rules:
  tier:
    doc: The game's tiers are 0 to 8. It sorts loot and tinkering by them.
    severity: warning
    for: objects
    when: known(Tier) and Tier != null
    require: tier != null
    at: Tier
    message: "{Name} has tier {Tier}, but tiers are 0 to 8"
    examples:
      pass: [{objects: [{Name: a, Tier: 8}]}]
      fail: [{objects: [{Name: a, Tier: 34}]}]

  tier-damage:
    doc: A weapon that is far from its tier's damage makes the others of that tier pointless, or is pointless itself.
    severity: warning
    for: objects
    when: hit_damage != null
    let: {usual: "tier_damage[tier]"}
    require: hit_damage <= usual * damage_band and hit_damage >= usual / damage_band
    at: BaseDamage
    message: "{Name} deals {hit_damage:.1f} a hit against AV {tier_armour[tier]}, where tier {tier} usually deals {usual:.1f}"
    help: change its damage or its tier
    examples:
      pass: [{objects: [{Name: a, Tier: 2, weapon_parts: &melee [MeleeWeapon], BaseDamage: 1d6, MaxStrengthBonus: 3}]}]
      fail:
        - objects: [{Name: a, Tier: 2, weapon_parts: *melee, BaseDamage: 4d10, MaxStrengthBonus: 3}]
        - objects: [{Name: a, Inherits: BaseCudgel, Tier: 2, weapon_parts: *melee, BaseDamage: 4d10}]

  tier-order:
    doc: A weapon should not be weaker than one of a lower tier with the same skill and hands, against the same armour.
    severity: warning
    for: objects
    when: hit_damage != null and known(Skill)
    let:
      armour: tier_armour[tier]
      strength: tier_strength[tier]
      stronger: |
        first(o for o in objects
              if known(o.BaseDamage) and known(o.tier) and known(o.Skill) and
              o.hit_damage != null and o.Skill == Skill and o.UsesTwoSlots == UsesTwoSlots and o.tier < tier and
              mean(o.BaseDamage) * mean(weapon_penetrations(o, strength, armour)) > hit_damage)
    require: stronger == null
    at: BaseDamage
    message: "{Name}, of tier {tier}, deals less against AV {armour} than {stronger.Name}, of tier {stronger.tier}"
    see: [{at: stronger.BaseDamage, label: the weapon of the lower tier}]
    examples:
      pass:
        - objects:
            - &low {Name: a, Tier: 1, weapon_parts: *melee, BaseDamage: 1d6, MaxStrengthBonus: 2}
            - {Name: b, Tier: 2, weapon_parts: *melee, BaseDamage: 1d6, MaxStrengthBonus: 3}
      fail:
        - objects: [*low, {Name: b, Tier: 2, weapon_parts: *melee, BaseDamage: 1d4, MaxStrengthBonus: 2}]

  cannot-penetrate:
    doc: A weapon whose cap is too low for the armour of its tier mostly does nothing, whatever its dice.
    severity: warning
    for: objects
    when: hit_damage != null
    let: {odds: "chance(weapon_penetrations(self, tier_strength[tier], tier_armour[tier]) > 0)"}
    require: odds >= least_penetration
    at: MaxStrengthBonus
    message: "{Name} penetrates AV {tier_armour[tier]}, the armour of tier {tier}, only {odds:.0%} of the time"
    help: raise its MaxStrengthBonus or PenBonus
    examples:
      pass:
        - objects: [{Name: a, Tier: 8, weapon_parts: *melee, MaxStrengthBonus: 9}]
        - objects: [{Name: a, Inherits: BaseCudgel, Tier: 8, weapon_parts: *melee, BaseDamage: 2d6}]
        - objects: [{Name: a, Tier: 8, weapon_parts: *melee, vibro_parts: [VibroWeapon]}]
      fail: [{objects: [{Name: a, Tier: 8, weapon_parts: *melee, MaxStrengthBonus: 0}]}]

  negative-damage:
    doc: Dice that can roll under 0 make a penetration take damage off the others.
    severity: warning
    for: objects
    when: known(BaseDamage) or is_weapon
    require: lowest(BaseDamage) >= 0
    at: BaseDamage
    message: "{Name}'s damage of {BaseDamage} is negative {chance(BaseDamage < 0):.0%} of the time"
    examples:
      pass: [{objects: [{Name: a, BaseDamage: 1d2-1}]}]
      fail: [{objects: [{Name: a, BaseDamage: 1d4-2}]}]
