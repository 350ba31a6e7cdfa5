- id: mend
  effects:
    - {type: heal, amount: 2d6}
    - {type: sleep, chance: 0.1}
