# How the weapons' prices compare with each other, whatever the guidelines say.
since: "1.1"

params:
  price_curve_band: {default: 3.0, doc: By what factor a value may be above or below the curve that all weapons imply.}

functions:
  priced_weapons:
    doc: The weapons whose WC, weight and value are all known and above 0.
    value: |
      [w for w in at_hand(weapons)
       if known(w.total_wc) and known(w.weight) and known(w.value)
       and w.total_wc > 0 and (w.weight otherwise 0) > 0 and (w.value otherwise 0) > 0]
  bargains:
    doc: Of the weapons that anybody can have and that are alike but for their price, the cheapest.
    value: |
      let offers = [{kind: {base: w.base, wc: w.total_wc, weight: w.weight, magical: w.magical}, weapon: w}
                    for w in priced_weapons()
                    if known([w.base == null, w.magical, w.unique, w.quest, w.hit_against == null])
                    and w.base != null and not w.unique and not w.quest and w.hit_against == null];
      let by_price = sorted(offers, [o.weapon.value for o in offers]);
      [first(o.weapon for o in by_price if o.kind == kind) for kind in distinct([o.kind for o in by_price])]
  cheapest_match:
    doc: The cheapest weapon that is as good as this in WC, weight, magic, range, hands and who may wield it.
    args: {base: base_weapons, total_wc: int, weight: int, magical: bool}
    value: |
      first(w for w in bargains()
            if w.total_wc >= total_wc and w.weight <= weight and (w.magical or not magical)
            and (w.base.ranged or not base.ranged) and (w.base.min_length < 1000 or base.min_length >= 1000)
            and all(class in w.base.classes for class in base.classes))
  price_curve:
    doc: The coefficients of the logarithm of value, for 1, the logarithm of total WC, and weight; null under 8 weapons.
    value: |
      if count(priced_weapons()) < 8 then null
      else fit([log(w.value) for w in priced_weapons()], [[1, log(w.total_wc), w.weight] for w in priced_weapons()])
  curve_log_price:
    doc: The logarithm of the value that the weapons imply for this total WC and weight.
    args: {total_wc: int, weight: int}
    value: let c = price_curve(); c[0] + c[1] * log(total_wc) + c[2] * weight

rules:
  dominated:
    doc: Nobody buys a weapon when one that is better, and no worse in any way, costs less.
    severity: note
    for: weapons
    when: base != null and weight != null and value != null and not unique and not quest
    let: {rival: "cheapest_match(base, total_wc, weight, magical)"}
    require: rival == null or rival.value >= value or (rival.total_wc == total_wc and rival.weight == weight and rival.base == base)
    at: value
    message: >-
      {name} costs {value} for WC {total_wc} and weight {weight}, but {rival.name} ({rival.id}) has WC {rival.total_wc}
      and weight {rival.weight} for {rival.value}
    see: [{at: rival, label: the better buy}]
    examples:
      pass:
        - weapons: [&mace {id: a, name: mace, wc: 12, weight: 5, value: 1100}, {id: b, name: mace, wc: 13, weight: 5, value: 1500}]
        - weapons: [*mace, {id: b, name: longsword, wc: 13, weight: 5, value: 1000}]
      fail:
        - weapons: [*mace, {id: b, name: mace, wc: 13, weight: 5, value: 1000}]

  off-curve:
    doc: The weapons themselves imply what WC and weight are worth. One far from that is a bargain to farm, or a trap.
    severity: note
    for: weapons
    when: price_curve() != null and total_wc > 0 and (weight otherwise 0) > 0 and (value otherwise 0) > 0
    let: {usual: "curve_log_price(total_wc, weight)"}
    require: abs(log(value) - usual) <= log(max(params.price_curve_band, 1))
    at: value
    message: "{name} is worth {value}, where the other weapons imply about {exp(usual):.0f} for WC {total_wc} and weight {weight}"
    examples:
      pass:
        - weapons:
            - &w1 {id: a, wc: 5, weight: 2, value: 100}
            - &w2 {id: b, wc: 6, weight: 2, value: 170}
            - &w3 {id: c, wc: 7, weight: 2, value: 270}
            - &w4 {id: d, wc: 8, weight: 2, value: 410}
            - &w5 {id: e, wc: 10, weight: 2, value: 800}
            - &w6 {id: f, wc: 11, weight: 2, value: 1060}
            - &w7 {id: g, wc: 12, weight: 2, value: 1380}
            - {id: h, wc: 9, weight: 2, value: 700}
      fail:
        - weapons: [*w1, *w2, *w3, *w4, *w5, *w6, *w7, {id: h, wc: 9, weight: 2, value: 58}]

charts:
  price-curve:
    kind: scatter
    title: Price against the fitted curve
    doc: What each weapon is worth, beside what all of them imply for its WC and weight.
    for: weapons
    when: price_curve() != null and total_wc > 0 and (weight otherwise 0) > 0 and (value otherwise 0) > 0
    x: exp(curve_log_price(total_wc, weight))
    y: value
    x_label: value on the curve
    y_label: value in coins
    log: [x, y]
    label: "{name} ({id})"
    marks: [mud/off-curve, mud/dominated]
    guide: {each: "coins in [min(w.value for w in priced_weapons()), max(w.value for w in priced_weapons())]", x: coins, y: coins, series: the curve}
