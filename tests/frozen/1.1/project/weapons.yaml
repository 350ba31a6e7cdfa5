- {template: Cheap, abstract: true, price: 20, traits: [heavy]}
- {template: Keen, abstract: true, price: 40, sort: blade, reach: 1.5}
- id: axe
  parents: [Cheap, Keen]
  code: 7
  serial: 18446744073709551615
  damage: 2d6+1
  resists: {fire: 2, ice: -1}
  effects: [!do:heal {amount: 1d4, odds: 0.5}, !do:grant {what: 3}, !do:sleep {}, !do:glow {colour: red}]
- {id: bow, sort: bow, code: 9, price: 200, damage: 1d6, range: 30, rarity: rare, made_of: [axe], effects: [!do:give {what: axe}]}
