tables:
  monsters:
    from: {files: "*.xml", records: monsters/monster}
    key: name
    inherit: parent
    abstract: base
    merge_if: merge
    delete: remove
    unknown: typos
    ignore: [comment]
    fields:
      name: string
      health: {type: i32, from: "stat[name=health]/value"}
      grams: {type: optional<i16>, from: weight, extract: '(\d+) g', none: [0]}
      drops: {type: list<ref<weapons>>, from: drop, unset_by: nothing, inherit: "drop[own]"}
      file: {type: string, from: $file}
  tiles:
    from: {files: tiles.csv, delimiter: ";", decimal: ",", comment: "//"}
    key: id
    span: [first, last]
    missing: zero
    duplicates: last
    fields: {id: int, cost: real, height: int, tags: {type: list<string>, split: "|"}}
