tabard: 1
doc: Tribes RPG's number helpers, its price curve for luck (LCK), and its weapon ladder.
use: [curve.yaml, rules.yaml, market.yaml]

tables:
  minerals:
    from: tribes-minerals.csv
    key: id
    fields:
      id: string
      cost: {type: int, min: 0}

  weapons:
    doc: Weapons and ammunition, which has the type Projectile.
    from: "weapons.{csv,yaml,xml,json,xlsx}"
    key: id
    ignore: ["derived_*"]
    fields:
      id: string
      type: string
      skill: string
      min_skill: {type: optional<int>, doc: Absent for a weapon that players cannot have., tune: true}
      min_remort: {type: int, default: 0}
      atk: {type: int, min: 0, tune: true}
      weight: {type: real, min: 0, tune: true}
      range_override: optional<int>
      delay_override: {type: optional<real>, min: 0.001}
      rusty_of: {type: optional<ref<weapons>>, acyclic: true, doc: The weapon that this is the rusty variant of.}
      ammo_for: {type: list<ref<weapons>>, split: " "}
      recipe: {type: map<int>, split: " ", min: 1, doc: How many of each weapon or mineral it is smithed from.}
      hardcoded_cost: optional<int>
      author_note_atk_per_s: optional<real>

      is_ammunition: {value: type == "Projectile"}
      delay: {value: "delay_override otherwise max(weight / 3, 1)", doc: Seconds between attacks.}
      range: {value: '2 + (range_override otherwise if type == "Polearm" then 4 else if type == "Ranged" then 0 else 3)'}
      atk_per_s: {value: atk / delay}
      cost:
        type: int
        value: if id in bot_weapons then 0 else if rusty_of != null then round(0.3 * rusty_of.cost) else formula_cost(self)

params:
  bot_weapons: {default: [CastingBlade], doc: "Weapons for bots, which cost nothing."}

functions:
  odds_are:
    doc: A coin that is true one time in n, and never for 0.
    args: {n: int}
    value: coin(if n < 1 then 0 else 1 / n)
    examples:
      - chance(odds_are(4)) == 0.25 and chance(odds_are(1)) == 1 and chance(odds_are(0)) == 0
  cap:
    doc: n within the bounds; null is no bound.
    args: {n: real, low: {type: real, default: null}, high: {type: real, default: null}}
    value: min(max(n, low otherwise n), high otherwise max(n, low otherwise n))
    examples:
      - cap(30, 0, 26) == 26 and cap(-1, 0) == 0 and cap(5, high = 3) == 3 and cap(7) == 7
  fix_decimals:
    doc: To one decimal. The game also multiplies by 1.000001 to steady its printing, which this does not.
    args: {x: real}
    value: round(10 * x) / 10
    examples:
      - fix_decimals(7.333) == 7.3 and fix_decimals(0.25) == 0.3
  formula_cost:
    doc: What the game makes a weapon cost. As an ingredient, a rusty weapon is costed by this too.
    args: {weapon: weapons}
    returns: int
    value: |
      let worth = 0.01 * (1.2 * weapon.atk / weapon.delay) ^ 3.7 * (if weapon.is_ammunition then 0.01 else 1);
      let parts = sum(weapon.recipe[part] * ingredient_cost(part) for part in weapon.recipe);
      weapon.hardcoded_cost otherwise floor(max(worth, 1) + 0.08 * parts)
  ingredient_cost:
    doc: Of a mineral or a weapon; 0 for anything else.
    args: {name: string}
    returns: int
    value: minerals[name].cost otherwise if name in weapons then formula_cost(weapons[name]) else 0

charts:
  luck:
    kind: line
    title: The price of luck
    each: lck in range(0, lck_cap + 2)
    x: lck
    y: lck_curve(lck)
    log: [y]
    x_label: LCK
    y_label: price of the next point
    guide: {each: "lck in [0, lck_cap + 2]", x: lck, y: 2147483647, series: the largest 32-bit integer}
  ladder:
    kind: line
    title: The skill ladder
    doc: Each line should only rise.
    for: weapons
    when: min_skill != null and rusty_of == null and not is_ammunition
    x: min_skill
    y: atk_per_s
    series: "{skill}"
    x_label: skill needed
    y_label: damage a second
