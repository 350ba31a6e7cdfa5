items:
  - {id: cheap, abstract: true, price: 1}
  - {id: bow, sort: weapon, price: 90, damage: 4, ammunition: arrow}
  - {id: arrow, parent: [cheap, bow], damage: 1, ammunition: 7}
  - {id: stick, parent: cheap, sort: weapon, damage: 2, spare: !sleep {}}
  - id: staff
    sort: class
    price: 500
    effects:
      - !heal {amount: 2d6, chance: 0.5}
      - !visit {place: 7, then: [!sleep {}, !visit {place: bow}]}
      - !glow {colour: red}
    by_slot: {head: !heal {amount: 1d4}}
