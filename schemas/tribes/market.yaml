# How the weapons' costs compare with each other.
since: "1.1"

params:
  cost_curve_band: {default: 3.0, doc: By what factor a cost may be above or below the curve that all weapons imply.}

functions:
  is_for_sale:
    doc: Whether it is a whole weapon that players can have, which deals damage and costs something.
    args: {weapon: weapons}
    value: |
      weapon.min_skill != null and weapon.rusty_of == null and not weapon.is_ammunition and weapon.atk > 0 and weapon.cost > 0
  cost_curve:
    doc: The coefficients of the logarithm of cost, for 1 and the logarithm of damage a second; null under 8 weapons.
    value: |
      let sold = [w for w in weapons if is_for_sale(w)];
      if count(sold) < 8 then null else fit([log(w.cost) for w in sold], [[1, log(w.atk_per_s)] for w in sold])
  curve_log_cost:
    doc: The logarithm of the cost that the weapons imply for this damage a second.
    args: {atk_per_s: real}
    value: let c = cost_curve(); c[0] + c[1] * log(atk_per_s)

rules:
  dominated:
    doc: Nobody buys a weapon when a cheaper one of its skill is as easy to wield, as strong, as light and reaches as far.
    severity: note
    for: weapons
    when: is_for_sale(self)
    let:
      rival: |
        first(w for w in weapons
              if w.skill == skill and w.cost < cost and w.atk_per_s >= atk_per_s and w.atk >= atk and is_for_sale(w)
              and w.min_skill <= min_skill and w.min_remort <= min_remort and w.weight <= weight and w.range >= range)
    require: rival == null
    message: "{id} costs {cost:,}, but {rival.id} is as good in every way for {rival.cost:,}"
    see: [{at: rival, label: "{rival.atk_per_s:.1f} a second to {atk_per_s:.1f}"}]
    examples:
      pass:
        - weapons:
            - &club {id: Club, type: Bludgeon, skill: Bludgeoning, min_skill: 0, atk: 12, weight: 3, hardcoded_cost: 200}
            - {id: Mace, type: Bludgeon, skill: Bludgeoning, min_skill: 0, atk: 14, weight: 3, hardcoded_cost: 300}
      fail:
        - weapons: [*club, {id: Mace, type: Bludgeon, skill: Bludgeoning, min_skill: 0, atk: 14, weight: 3, hardcoded_cost: 100}]

  off-curve:
    doc: The weapons imply what damage is worth. A fixed cost or a dear recipe can take one far from that.
    severity: note
    for: weapons
    when: is_for_sale(self) and cost_curve() != null
    let: {usual: curve_log_cost(atk_per_s)}
    require: abs(log(cost) - usual) <= log(max(params.cost_curve_band, 1))
    message: "{id} costs {cost:,}, where the other weapons imply about {exp(usual):,.0f} for {atk_per_s:.1f} a second"
    examples:
      pass:
        - weapons:
            - &w1 {id: a, <<: &plain {type: Sword, skill: Slashing, min_skill: 0, weight: 3}, atk: 10}
            - &w2 {id: b, <<: *plain, atk: 20}
            - &w3 {id: c, <<: *plain, atk: 30}
            - &w4 {id: d, <<: *plain, atk: 40}
            - &w5 {id: e, <<: *plain, atk: 60}
            - &w6 {id: f, <<: *plain, atk: 70}
            - &w7 {id: g, <<: *plain, atk: 80}
            - {id: h, <<: *plain, atk: 50}
      fail:
        - weapons: [*w1, *w2, *w3, *w4, *w5, *w6, *w7, {id: h, <<: *plain, atk: 50, hardcoded_cost: 500}]

charts:
  cost-curve:
    kind: scatter
    title: Cost against damage
    for: weapons
    when: is_for_sale(self)
    x: atk_per_s
    y: cost
    series: "{skill}"
    log: [x, y]
    x_label: damage a second
    marks: [tribes/off-curve, tribes/dominated]
    guide:
      each: rate in [min(w.atk_per_s for w in weapons if is_for_sale(w)), max(w.atk_per_s for w in weapons if is_for_sale(w))]
      when: cost_curve() != null
      x: rate
      y: exp(curve_log_cost(rate))
      series: the fitted curve
