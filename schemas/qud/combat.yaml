enums:
  limb: [primary, offhand, extra_arm, helping_hands, horns, stinger, bilge_sphincter]

functions:
  stat_modifier:
    args: {score: int}
    value: floor((score - 16) / 2)
    examples:
      - stat_modifier(15) == -1 and stat_modifier(16) == 0 and stat_modifier(19) == 1
  is_critical:
    doc: Whether this natural roll of the d20 is a critical, which always hits.
    args: {natural: int, masterwork: bool}
    value: natural >= (if masterwork then 19 else 20)
  hit_chance:
    doc: The probability that 1d20 plus the bonus exceeds DV, or is a critical. A stuck or overburdened target has DV -10.
    args: {bonus: int, dv: int, masterwork: {type: bool, default: false}}
    value: chance(roll natural = 1d20; is_critical(natural, masterwork) or natural + bonus > dv)
    examples:
      - hit_chance(0, 10) == 0.5 and hit_chance(0, -10) == 1 and hit_chance(0, 40, masterwork = true) == 0.1
  penetrations:
    doc: >
      How often a hit penetrates. Each round rolls three singlets; one success is a penetration, and three give another
      round at 2 less. The 2 comes off before the cap, so surplus strength still helps.
    args: {bonus: int, av: int, cap: {type: int, default: 999}}
    returns: dice
    value: |
      roll successes = repeat(3, explode(1d10 - 2) + min(bonus, cap) > av);
      if successes < 3 then min(successes, 1) else 1 + penetrations(bonus - 2, av, cap)
    examples:
      - chance(penetrations(0, 0) == 0) == 0.008
      - abs(mean(penetrations(8, 4, cap = 2)) - 1.193053569) < 1e-9
  situation_bonus:
    doc: What adds to both the bonus and the cap. A vibro weapon's bonus is instead the target's AV.
    args:
      two_handed: {type: bool, default: false}
      sharp: {type: bool, default: false}
      sleeping: {type: bool, default: false}
      further_swarmers: {type: int, default: 0}
    value: number(two_handed) + number(sharp) + 4 * number(sleeping) + further_swarmers
    examples:
      - situation_bonus(two_handed = true, sleeping = true) == 5
  displayed_pv:
    doc: The PV that the game shows.
    args: {bonus: int, cap: int}
    value: min(bonus, cap) + 4
  swing_damage:
    doc: The damage of one swing, misses included. Its dice are rolled afresh for each penetration.
    args:
      damage: dice
      bonus: int
      cap: int
      to_hit: int
      dv: int
      av: int
      long_blade: {type: bool, default: false}
      masterwork: {type: bool, default: false}
      player: {type: bool, default: true, doc: The player's criticals always penetrate.}
    returns: dice
    value: |
      let extra = if long_blade then 3 else 1;
      let times =
        roll natural = 1d20;
        if is_critical(natural, masterwork) then max(number(player), penetrations(bonus + extra, av, cap + extra))
        else if natural + to_hit > dv then penetrations(bonus, av, cap)
        else 0;
      repeat(times, damage)
    examples:
      - abs(mean(swing_damage(1d4, 2, 2, 1, 6, 3, long_blade = true)) - 2.597939131) < 1e-9
  attack_chance:
    doc: The probability that a limb attacks in a round.
    args:
      limb: limb
      dual_wield: {type: int, default: 0, doc: "How many of the Dual Wield skills, 0 to 3."}
      level: {type: int, default: 1, doc: Of Multiple Arms.}
      jab: {type: bool, default: false, doc: "It has Jab, and this limb holds a short blade that is not natural."}
      charging: {type: bool, default: false}
      flurry: {type: bool, default: false}
    value: |
      let doubled = if jab then 2 else 1;
      if limb == "stinger" then (if flurry then 0 else 0.2)
      else if limb == "primary" or flurry then 1
      else if limb == "offhand" then min(1, (0.15 + 0.2 * dual_wield) * doubled)
      else if limb == "extra_arm" then min(1, (7 + 3 * level) / 100 * doubled)
      else if limb == "helping_hands" then 0.08
      else if limb == "horns" then (if charging then 1 else 0.2)
      else 0.15
    examples:
      - attack_chance("offhand", 2) == 0.55 and attack_chance("offhand", 1, jab = true) == 0.7
      - attack_chance("extra_arm", 3, level = 5) == 0.22 and attack_chance("helping_hands", jab = true) == 0.08
