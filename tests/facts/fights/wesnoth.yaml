types:
  unit:
    fields:
      hp: int
      max_hp: int
      damage: int
      blows: int
      hit_percent: int
      drains: bool
      slows: bool
      first_strike: bool

chains:
  fight:
    doc: A step is one side's chance to strike, whether or not it has a blow left.
    args: {a: unit, b: unit, rounds: int}
    start: {a_hp: a.hp, b_hp: b.hp, a_slowed: 0, b_slowed: 0, turn: 0}
    step: |
      let is_a = (turn mod 2 == 1) == (b.first_strike and not a.first_strike);
      let striker = if is_a then a else b;
      let slowed = (if is_a then a_slowed else b_slowed) == 1;
      let dealt = min(if slowed then striker.damage div 2 else striker.damage, if is_a then b_hp else a_hp);
      let healed = if striker.drains then dealt div 2 else 0;
      if turn div 2 mod max(a.blows, b.blows) >= striker.blows or not coin(striker.hit_percent / 100)
      then [a_hp, b_hp, a_slowed, b_slowed, turn + 1]
      else if is_a then [min(a.max_hp, a_hp + healed), b_hp - dealt, a_slowed, max(b_slowed, number(a.slows)), turn + 1]
      else [a_hp - dealt, min(b.max_hp, b_hp + healed), max(a_slowed, number(b.slows)), b_slowed, turn + 1]
    until: a_hp == 0 or b_hp == 0 or turn == 2 * max(a.blows, b.blows) * rounds
    results: {a_left: a_hp, b_left: b_hp}
