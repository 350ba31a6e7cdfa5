# A small project with one mistake of each common kind. Run `tabard check samples/faulty`.
tabard: 1
enums:
  rarity: [common, rare, legendary]
params:
  max_damage: 12
tables:
  materials:
    from: materials.csv
    key: id
    fields:
      id: string
      hardness: {type: u8, min: 1, max: 10}
  weapons:
    from:
      - {files: "items/*.xml", records: items/item}
      - items/*.yaml
    key: id
    fields:
      id: string
      rarity: {type: rarity, default: common}
      material: ref<materials>
      damage: {type: dice, tune: true}
      level: {type: u8, from: requires/level, default: 1}
      average: {value: mean(damage) + material.hardness / 2}
rules:
  too-strong:
    doc: Only legendary weapons may outclass the rest.
    for: weapons
    when: rarity != "legendary"
    require: average <= max_damage
    at: damage
    message: "{id} averages {average:.1f} damage; the limit is {max_damage}"
    help: lower its damage, or make it legendary
  one-hit-kill:
    doc: A weapon for new players should seldom fell another new player, who has 10 health, in one blow.
    severity: warning
    for: weapons
    when: level == 1
    let: {odds: chance(damage >= 10)}
    require: odds <= 0.25
    at: damage
    message: "{id} kills a new player in one blow {odds:.0%} of the time"
