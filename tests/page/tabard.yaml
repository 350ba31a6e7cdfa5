tabard: 1
tables:
  weapons: {from: content.yaml, key: id, fields: {id: string, name: string, damage: int, material: ref<materials>}}
  materials: {from: content.yaml, key: id, fields: {id: string, hardness: int}}
rules:
  gentle: {for: weapons, require: damage < 10, at: damage, severity: warning}
waivers:
  - {rule: gentle, key: axe, by: the council, reason: a <b>trophy</b>}
charts:
  damage: {kind: scatter, for: weapons, x: material.hardness, y: damage}
  empty: {kind: bar, for: weapons, when: damage < 0, x: id, y: damage}
  grid: {kind: heatmap, for: materials, each: "n in range(1, 3)", x: n, y: id, value: n * hardness}
  roll: {kind: distribution, x: 2d6}
