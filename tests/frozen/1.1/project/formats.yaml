tables:
  cards:
    from: {files: "cards/*.tres", records: ".[$tag=Card]"}
    key: id
    fields:
      id: {type: string, from: $path, extract: '(\w+)/(\w+)\.tres', rewrite: '\1:\2'}
      cost: u8
      size: list<real>
      icon: asset
  potions:
    from: {files: "Assets/*.asset", records: "*[$tag=5f1e0c7a9b3d4e2f8a6c1d0e9b7a3c5d]"}
    key: guid
    fields: {guid: {type: string, from: $guid}, name: {type: string, from: m_Name}, price: u32}
  shops:
    from: [shops.toml, shops.json5, {files: shops.json, relaxed: true}]
    key: id
    group_unknown: true
    fields: {id: string, sells: list<ref<weapons>>}
  settings:
    from: [settings.ini, {files: settings.properties, records: .}]
    fields: {volume: u8}
