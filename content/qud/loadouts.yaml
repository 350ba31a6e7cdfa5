- name: duellist
  strength: 22
  hp: 60
  dv: 10
  av: 4
  to_hit: 3
  dual_wield: 2
  jab: true
  limbs:
    - {limb: primary, weapon: Glass_Sabre}
    - {limb: offhand, weapon: Glass_Stiletto}

- name: breaker
  strength: 28
  hp: 70
  dv: 4
  av: 6
  limbs:
    - {limb: primary, other_hand: offhand, weapon: Glass_Maul}
    - {limb: extra_arm, level: 4, weapon: Glass_Shard}
