weapons:
  - {id: wand, damage: 1}
  - {id: "épée 剣 🗡 of some length", code: E3, damage: 1}
  - {id: axe, code: A1, damage: 1}
prices:
  - {weapon: wand, rarity: common, gold: 500}
  - {weapon: axe, rarity: common, gold: 11}
monsters:
  - {id: 8, name: bat, fears: {A1: 7}}
