# The project that the manual's examples speak of.
tabard: 1
enums:
  rarity: [common, rare]
tables:
  materials:
    from: content.yaml
    key: id
    fields: {id: string, hardness: u8}
  weapons:
    from: content.yaml
    key: id
    fields: {id: string, level: u8, price: {type: u32, tune: true}, rarity: rarity, material: ref<materials>}
