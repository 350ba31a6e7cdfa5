- name: duellist
  strength: 22
  to_hit: 3
  dual_wield: 2
  jab: true
  limbs:
    - {limb: primary, weapon: Glass_Sabre}
    - {limb: offhand, weapon: Glass_Stiletto}

- name: breaker
  strength: 28
  limbs:
    - {limb: primary, other_hand: offhand, weapon: Glass_Maul}
    - {limb: extra_arm, level: 4, weapon: Glass_Shard}
