materials:
  - {id: 10, name: wood, hardness: 2}
  - {id: 900, name: iron, hardness: 7}
weapons:
  - id: axe
    class: -3
    Class: true
    serial: 18446744073709551615
    weight: 2.25
    rarity: rare
    traits: [sharp, heavy]
    damage: 2d6+1
    note: "Größe: \"剣\""
    icon: blade.txt
    material: iron
    effects:
      - {name: stagger, odds: 0.25}
      - {name: bleed, then: [{name: scar, odds: 0.1}]}
    finisher: {name: behead}
    grid: [[1, null], [], [-5]]
    spares: []
    recipe: {iron: 3, wood: 1}
  - {id: club, weight: 1, damage: 2-4, material: wood, upgrade: axe, equip-1hand: false, icon: blade.txt}
prices:
  - {weapon: axe, rarity: rare, gold: 90}
  - {weapon: axe, rarity: legendary, gold: 4000000000}
  - {weapon: club, gold: 2}
  - {weapon: axe, rarity: common, gold: 2}
  - {weapon: axe, gold: 2}
  - {weapon: club, rarity: common, gold: 2}
  - {weapon: club, rarity: rare, gold: 2}
