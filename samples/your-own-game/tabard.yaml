tabard: 1
tables:
  spells:
    from: spells.csv
    key: id
    fields:
      id: string
      mana: {type: u8, min: 1}
      damage: dice
      damage_per_mana: {value: mean(damage) / mana}
  monsters:
    from: {files: "monsters/*.xml", records: monsters/monster}
    key: name
    inherit: extends
    fields:
      name: string
      health: u16
      casts: {type: list<ref<spells>>, from: cast}
params:
  starting_health: 12
rules:
  no-instant-death:
    doc: A new player should nearly always survive a monster's first spell.
    for: monsters
    each: spell in casts
    let: {odds: chance(spell.damage >= starting_health)}
    require: odds <= 0.05
    at: spell
    message: "{name}'s {spell} kills a new player {odds:.0%} of the time"
    help: give it a weaker spell
