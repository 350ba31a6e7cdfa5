weapons:
  - {id: axe, code: A1, serial: 18446744073709551615, damage: 2d6+1}
  - {id: club, damage: 2-4}
  - {id: "épée 剣 🗡 of some length", code: E3, serial: 9007199254740993, damage: 10-d4x2}
prices:
  - {weapon: axe, rarity: common, gold: 10}
  - {weapon: axe, rarity: rare, gold: 90}
  - {weapon: club, gold: 2}
monsters:
  - {id: -7, name: rat, drops: [{item: club, then: [{item: axe}]}], odds: {rare: 4}, levels: {3: old}, stats: {hp: -2}}
  - {id: 8, name: bat, fears: {E3: 1, A1: 6}}
  - {id: 9, name: cat}
