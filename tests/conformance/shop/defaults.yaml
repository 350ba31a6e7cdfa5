# Code of this reads the shop's bundle as if that had been built from this. The reloaded one has no club.
use: [tabard.yaml]
tables:
  monsters:
    fields:
      weapon: {type: ref<weapons>, default: club}
      by_code: {type: optional<ref<weapons.code>>, default: E3}
      tags: {type: list<string>, default: [a, "", "é"]}
      grid: {type: list<list<optional<int>>>, default: [[1, null], [], [-9223372036854775808]]}
      rates: {type: map<real>, keys: rarity, default: {rare: 0.1, common: 2}}
      stock: {type: map<bool>, keys: ref<weapons>, default: {axe: false}}
      marks: {type: list<trait>, default: [[heavy], [sharp, heavy]]}
      huge: {type: u64, default: 18446744073709551615}
      hoard: {type: drop, default: {item: axe, then: [{item: club, count: 3, note: old}, {item: axe, roll: 2d8}]}}
