- name: harbour
  start: true
  holds: [7]

- name: customs house
  entrances: [{from: harbour, door: "harbour,9010"}]
  holds: [8]

- name: boat shed
  entrances: [{from: harbour, door: "harbour,8120"}]
  holds: [6]

- name: warehouse
  entrances: [{from: harbour, door: "harbour,8444"}]
  holds: [23]

- name: villa
  entrances: [{from: harbour, door: "villa,11570"}]

- name: study
  entrances: [{from: villa, door: "villa,12210"}]
  holds: [27]

- name: bunker
  entrances: [{from: harbour, door: "bunker,5020"}]
  holds: [24]

- name: control room
  entrances: [{from: bunker, door: "bunker,5660"}]

- name: laboratory
  entrances: [{from: control room, door: "bunker,6300"}]
  holds: [2, 9]
