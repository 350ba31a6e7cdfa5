- id: keep-tidebreaker
  name: longsword
  type: slash
  wc: 17
  weight: 6
  value: 4400
  length: 45
  short: A longsword of sea-green steel
  long: Salt crusts the guard, and the word "Tidebreaker" runs down the blade.
  info: A longsword +4, forged for the last warden of the keep.
  alias: [sword, tidebreaker]
  area: saltmarsh
  enchanted: true
  unique: true
  holder_level: 17

- id: keep-eel-spear
  name: spear
  type: thrust
  wc: 11
  weight: 5
  value: 3200
  length: 84
  short: A barbed eel spear
  info: It bites deeper into anything that lives in water.
  attack_msg: [missed, "", pricked, lightly, skewered, like an eel]
  area: saltmarsh
  hit_func: true
  hit_bonus: 4
  hit_against: race

- id: keep-gaolers-club
  name: club
  type: crush
  wc: 6
  weight: 4
  value: 90
  length: 34
  short: A cracked club
  area: saltmarsh
  quest: true
  sell_destruct: true
