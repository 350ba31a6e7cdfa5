# One file of items of three sorts, which the C++ and C# samples visit.
tabard: 1
enums:
  body_part: [head, chest, legs]
tables:
  items:
    from: items.xml
    key: id
    by: $key
    fields:
      id: string
      name: string
      price: u16
    variants:
      weapon:
        doc: What a champion strikes with.
        fields:
          damage: dice
          hands: {type: u8, default: 1, min: 1, max: 2}
          mean_damage: {value: mean(damage)}
      armour:
        fields:
          covers: body_part
          defence: u8
      potion:
        fields:
          heals: dice
          sips: {type: u8, default: 1}
rules:
  cheap-weapon:
    doc: A weapon costs at least ten gold for each point of its mean damage.
    for: items.weapon
    require: price >= 10 * mean_damage
    at: price
