- id: cudgel
  material: wood
  damage: 2d8

- id: maul
  material: steel
  damge: 2d6
  requires: {level: 5}
