materials: [{id: iron, hardness: 7}, {id: wood, hardness: 2}]
weapons:
  - {id: axe, name: "</script><img src=x onerror=alert(1)>", damage: 20, material: iron}
  - {id: maul, name: Maul, damage: 100, material: iron}
  - {id: club, name: Club, damage: 3, material: wood}
