since: "1.1"
use: [objects.yaml]

tables:
  loadouts:
    fields:
      hp: {type: optional<int>, min: 1, doc: "Its hit points. With them, it fights the other loadouts."}
      dv: {type: int, default: 6}
      av: {type: int, default: 0}

params:
  duel_least_odds: {default: 0.1, doc: The least chance that a loadout should have against each other one.}
  duel_most_rounds: {default: 40.0, doc: "The most rounds, on average, that a loadout should need to kill its like."}

functions:
  round_dice:
    doc: The damage of a whole round, as dice. A round never heals.
    args: {loadout: loadouts, dv: int, av: int}
    value: |
      max(0, sum(
        let weapon = arm.weapon;
        let jab = loadout.jab and weapon.Skill == "ShortBlades" and len(weapon.qud_natural) == 0;
        let hands = [arm.limb, arm.other_hand otherwise arm.limb];
        if coin(max(attack_chance(hand, loadout.dual_wield, arm.level, jab) for hand in hands))
        then swing_damage(weapon.BaseDamage, weapon_bonus(weapon, loadout.strength, av), weapon_cap(weapon, av),
                          loadout.to_hit + weapon.HitBonus, dv, av, long_blade = weapon.Skill == "LongBlades")
        else 0
        for arm in loadout.limbs))
  rounds_to_kill:
    doc: The round in which a target of these hit points falls; null if the loadout cannot hurt it.
    args: {loadout: loadouts, hp: int, dv: int, av: int}
    value: let damage = round_dice(loadout, dv, av); if highest(damage) == 0 then null else turns(damage, hp)
  duel_odds:
    doc: The probability that `a` kills `b`, where a toss decides who strikes first. Both need `hp`.
    args: {a: loadouts, b: loadouts}
    value: |
      let mine = rounds_to_kill(a, b.hp, b.dv, b.av);
      let theirs = rounds_to_kill(b, a.hp, a.dv, a.av);
      if mine == null then 0 else if theirs == null then 1 else (chance(mine <= theirs) + chance(mine < theirs)) / 2

rules:
  outclassed:
    doc: Loadouts that are listed together are meant as rivals, so none should nearly always lose to another.
    severity: note
    for: loadouts
    when: hp != null
    let:
      winner: first(l for l in loadouts if l != self and l.hp != null and duel_odds(self, l) < params.duel_least_odds)
    require: winner == null
    message: "{name} beats {winner.name} only {duel_odds(self, winner):.1%} of the time"
    see: [{at: winner, label: "it needs {mean(rounds_to_kill(winner, hp, dv, av) otherwise 0):.1f} rounds"}]
    examples:
      pass:
        - objects: &club [{Name: club, weapon_parts: [MeleeWeapon], BaseDamage: 1d6, MaxStrengthBonus: 3}]
          loadouts:
            - &brawler {name: a, strength: 18, hp: 20, limbs: &armed [{limb: primary, weapon: club}]}
            - {name: b, strength: 18, hp: 25, limbs: *armed}
      fail:
        - {objects: *club, loadouts: [*brawler, {name: b, strength: 18, hp: 90, limbs: *armed}]}

  stalemate:
    doc: Where armour outgrows weapons, two of a kind trade blows for a long time to no end.
    severity: note
    for: loadouts
    when: hp != null
    let: {rounds: "rounds_to_kill(self, hp, dv, av)"}
    require: rounds != null and mean(rounds) <= params.duel_most_rounds
    message: >-
      {name} {if rounds == null then "can never kill" else "needs " + text(round(mean(rounds))) + " rounds to kill"}
      one like itself
    help: give it a weapon that penetrates AV {av}, or less armour
    examples:
      pass: [{objects: *club, loadouts: [*brawler]}]
      fail:
        - {objects: *club, loadouts: [{name: a, strength: 18, hp: 60, av: 16, limbs: *armed}]}
        - loadouts: [{name: a, strength: 18, hp: 10, limbs: []}]

charts:
  rounds-to-kill:
    kind: line
    title: Rounds to kill
    doc: On average, against 50 hit points and DV 6.
    for: loadouts
    each: armour in range(0, 12)
    x: armour
    y: mean(rounds_to_kill(self, 50, 6, armour))
    series: "{name}"
    x_label: the target's AV
    y_label: rounds
  duels:
    kind: heatmap
    title: Who wins
    doc: How often the loadout of each row kills that of each column. A toss decides who strikes first.
    for: loadouts
    each: other in loadouts
    when: hp != null and other.hp != null
    x: other.name
    y: name
    value: duel_odds(self, other)
    x_label: against
    y_label: loadout
    percent: true
    marks: [qud/outclassed]
