tabard: 1
doc: >
  An LPMud's weapon guidelines, which a builder's weapons must keep to before an area opens. WC is weapon class.
  The figures are those of the Heaven7 mudlib's guidelines of 1993.
use: [rules.yaml, market.yaml]

enums:
  guild: [fighter, mage, thief, cleric]
  hit_target: [alignment, race, name, caster, immunity]

params:
  price_tolerance: {default: 0.25, min: 0, doc: "How far a value may be from the table's price, as a share of that."}
  price_by_total_wc:
    default: true
    doc: Whether the price table is read at total WC. Many builders price by the WC that is set.
  max_rare: {default: 3, min: 0, doc: How many weapons of total WC over 15 an area may have.}

tables:
  base_weapons:
    doc: The kinds of weapon that the game knows by name. The lasso has no base WC.
    from: guidelines/base-weapons.csv
    key: name
    fields:
      name: string
      type: optional<string>
      min_length: {type: int, doc: In inches. 1000 marks a weapon that needs both hands.}
      max_length: int
      wc: optional<int>
      classes: {type: list<guild>, split: " ", doc: Who may wield it besides fighters.}
      ranged: bool
      other_names: {type: list<string>, split: ";"}

  prices:
    doc: The price of a weapon by its WC and weight. WC 21 and over share a row.
    from: guidelines/prices.csv
    key: wc
    fields:
      wc: {type: int, extract: '(\d+)'}
      cells:
        doc: For weights 1 to 9. `-` is impossible; `?`, and a blank for what is lighter still, need an elder.
        type: list<optional<string>>
        from: weight_*
        pattern: '\d+|\?|-'

  weapons:
    doc: A builder's weapons. Numbers are plain integers, since the rules judge them.
    from:
      - "**/weapons.{yaml,yml,csv,xml,json,xlsx}"
      - {files: "**/*.{c,lpc}", records: &weapon_kinds "{weapon,m_weapon,magic_weapon}"}
      # The driver loads a file that a wizard has hidden like any other.
      - {files: "**/.*.c", exclude: ["**/._*", "**/.#*"], records: *weapon_kinds}
    key: id
    fields:
      id: string
      name: {type: string, from: [name, set_name], doc: "Exactly a base weapon's name, which decides who may wield it."}
      type: {type: optional<string>, from: [type, set_type], doc: Chooses the attack messages.}
      wc: {type: int, from: [wc, set_wc, set_class], tune: true}
      weight: {type: optional<int>, from: [weight, set_weight], tune: true}
      value: {type: optional<int>, from: [value, set_value], tune: true}
      length: {type: optional<int>, from: [length, set_length], doc: In inches., tune: true}
      short: {type: optional<string>, from: [short, set_short]}
      long: {type: optional<string>, from: [long, set_long]}
      info: {type: optional<string>, from: [info, set_info], doc: What identifying magic tells of it.}
      alias: {type: list<string>, from: [alias, set_alias], split: "|"}
      attack_msg: {type: list<optional<string>>, from: [attack_msg, set_attack_msg], split: "|", doc: Verbs and clauses in turn.}
      area: optional<string>
      enchanted: {type: bool, from: [enchanted, set_enchanted], default: false}
      modified: {type: bool, from: [modified, set_modified], default: false}
      sell_destruct: {type: bool, from: [sell_destruct, set_sell_destruct], default: false}
      unique: {type: bool, from: [unique, set_unique], default: false}
      quest: {type: bool, from: [quest, set_quest], default: false}
      holder_level: {type: optional<int>, doc: The level of the monster that wields or guards it.}
      holy: {type: bool, from: [holy, set_holy], default: false, doc: A defender or holy avenger.}
      hit_func: {type: bool, from: [hit_func, called/set_hit_func], default: false}
      hit_bonus: {type: int, from: [hit_bonus, functions/weapon_hit/highest_return], default: 0, doc: The most that its hit function adds.}
      hit_against: optional<hit_target>
      calls_hit_player: {type: bool, from: [calls_hit_player, functions/weapon_hit/calls/hit_player], default: false}
      folder: {type: optional<string>, from: $path, extract: '^(.*?)/?[^/]*$', none: [""], only: []}

      base: {value: base_of(name), doc: The base weapon that its name means.}
      total_wc: {value: wc + hit_bonus}
      has_hit_func: {value: hit_func or hit_bonus > 0}
      magical: {value: enchanted or has_hit_func, doc: A hit function implies enchanted.}
      destructs_when_sold: {value: sell_destruct or wc > 15 or magical or modified}
      region: {value: area otherwise folder, only: [], doc: "Its area, or else the folder of its file."}

functions:
  squashed:
    doc: A name in lower case and without spaces.
    args: {name: string}
    value: replace(lower(name), " ", "")
  base_of:
    doc: The base weapon of this name or other name, whatever its case and spaces; null if there is none.
    args: {name: string}
    value: |
      base_weapons[squashed(name)] otherwise
      first(b for b in base_weapons for other in b.other_names if squashed(other) == squashed(name))
    examples:
      - base_of("War Hammer").name == "warhammer"
      - base_of("cutlas").wc == 11
      - base_of("spoon") == null
  price_cell:
    doc: The price table's cell as text, with `?` for a blank; null where the table has no such cell.
    args: {wc: int, weight: int}
    value: |
      let row = prices[min(wc, 21)];
      if row == null or weight < 1 or weight > 9 then null else row.cells[weight - 1] otherwise "?"
    examples:
      - price_cell(9, 1) == "?" and price_cell(3, 5) == "-" and price_cell(2, 1) == null
  table_price:
    doc: The price that the guidelines give; null where they give none.
    args: {wc: int, weight: int}
    value: let price = number(price_cell(wc, weight) otherwise ""); if price == null then null else round(price)
    examples:
      - table_price(13, 4) == 2300
      - table_price(32, 6) == 12000
      - table_price(13, 3) == null
  can_wield:
    doc: Whether a member of this class may wield a weapon of this name. Fighters wield anything.
    args: {class: guild, name: string}
    value: class == "fighter" or class in (base_of(name).classes otherwise [])
    examples:
      - can_wield("mage", "staff") and not can_wield("mage", "mace")
      - can_wield("fighter", "spoon") and not can_wield("thief", "spoon")
  can_dual_wield:
    doc: Whether two weapons of these lengths can be wielded together at this two-weapon skill.
    args: {length_a: int, length_b: int, skill: int}
    value: (length_a + length_b) div 6 <= skill
    examples:
      - can_dual_wield(24, 12, 6) and not can_dual_wield(45, 15, 9)

charts:
  price:
    kind: scatter
    title: Price against WC
    doc: The guideline runs from the heaviest weapon of each WC to the lightest that needs no permission.
    for: weapons
    when: value != null
    x: total_wc
    y: value
    x_label: total WC
    y_label: value in coins
    log: [y]
    label: "{name} ({id})"
    marks: [mud/price]
    guide:
      each: ["wc in range(3, 21)", 'end in ["highest", "lowest"]']
      let: {cells: "[table_price(wc, w) for w in range(1, 9) if table_price(wc, w) != null]"}
      x: wc
      y: if end == "highest" then max(cells) else min(cells)
      series: "{end} guideline price"
  wc:
    kind: scatter
    title: WC against the base weapon's
    doc: Magic adds at most 5, and wear takes off at most 5.
    for: weapons
    when: base.wc != null
    x: base.wc
    y: wc
    x_label: base WC
    y_label: WC
    label: "{name} ({id})"
    marks: [mud/wc-limit, mud/enchanted]
    guide: {each: ["wc in range(5, 14)", "change in [5, -5]"], x: wc, y: wc + change, series: "base {change:+}"}
