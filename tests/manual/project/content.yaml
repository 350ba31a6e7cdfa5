materials:
  - {id: iron, hardness: 7}
weapons:
  - {id: axe, level: 6, price: 1800, rarity: rare, material: iron}
  - {id: club, level: 1, price: 50, rarity: common, material: iron}
