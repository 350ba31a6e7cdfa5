# The layouts of Luban's example workbooks. Check with `--layer` naming their folder.
tabard: 1
enums:
  style: [简约, 华丽, 可爱, 成熟, 活泼, 优雅, 清纯, 性感, 清凉, 保暖]
types:
  pair:
    fields: {z2: {type: int, default: 0}, z3: {type: int, default: 0}}
  outer:
    fields: {y2: pair, y3: int}
  tagged:
    by: {field: type, from: "`$type`"}
    variants:
      H2: {fields: {z2: int, z3: int}}
  vector3:
    fields: {x: real, y: real, z: real}
  mixed:
    fields: {number: int, first: string, second: string}
  step:
    fields:
      effective_level: u8
      first_kind: {type: string, from: bonus_info/0}
      first_ratio: {type: real, from: bonus_info/1}
      second_kind: {type: string, from: bonus_info/2}
      second_ratio: {type: real, from: bonus_info/3}
tables:
  primitives:
    doc: A row of types under the header, and records in single cells.
    from: {files: demo_primitive.xlsx, header: 1, skip: 1}
    key: x4
    unknown: typos
    fields:
      x4: i32
      v2: {type: list<real>, split: ","}
      v3: {type: vector3, split: ","}
  titles:
    doc: A header of three rows, and lists that run on over further rows.
    from: {files: multi_level_title.xlsx, header: [1, 3, 4], comment: "##", continued: true}
    key: id
    ignore: ["##*"]
    fields:
      id: int
      name: string
      x1: outer
      x2_0: optional<tagged>
      x2: {type: list<pair>, from: "`*x2`"}
      x3: {type: list<pair>, from: "`*x3`"}
      x4: {type: list<pair>, from: x4/*}
  levels:
    doc: Names that are merged over several columns, with a row of titles that tells those apart.
    from: {files: 等级信息表.xlsx, sheet: 等级经验数值表, header: [1, 2]}
    key: level
    ignore: ["##*"]
    fields:
      level: {type: u8, from: level/*}
      need_exp: {type: u32, from: need_exp/*}
      clothes_attrs: {type: map<u16>, keys: style}
      fight_attrs: map<real>
      skills: {type: list<u16>, from: unlock_fight_skill_ids/*, split: ","}
  bonuses:
    doc: A list of records, one in each row.
    from: {files: 等级信息表.xlsx, sheet: 等级奖励系数表, header: [1, 2], skip: 1, continued: true}
    key: id
    ignore: ["##*"]
    fields:
      id: int
      steps: {type: list<step>, from: "`*distinct_bonus_infos`"}
  items:
    doc: One table over four sheets, each of one variant.
    from:
      - {files: 道具分类子表.xlsx, sheet: "*表", header: 1, comment: "##"}
    key: id
    unknown: typos
    by: {field: type, from: [__type__, "`$type`"]}
    fields: {id: u32}
    variants:
      chest:
        names: [宝箱]
        fields:
          key_item_id: {type: optional<u32>, none: ["null"]}
          open_level: u8
          use_on_obtain: bool
          drop_ids: {type: list<u32>, split: ";"}
      tool:
        names: [交互道具]
        fields: {attack_num: {type: optional<u8>, none: ["null"]}}
      clothes:
        names: [服装]
        fields:
          attack: u16
          hp: u16
          styles: {type: map<u16>, keys: style, from: clothers_props, split: [";", ","]}
          tags: {type: list<string>, from: clothers_tags, split: ","}
      design:
        names: [设计图纸]
        fields: {learn_component_id: {type: list<u32>, split: ","}}
