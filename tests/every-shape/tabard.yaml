# A project that has every form of variant and of reference to several tables, for the tests of runtimes and generated code.
tabard: 1
types:
  effect:
    by: $tag
    other_variants: ignore
    fields: {chance: {type: real, default: 1}}
    variants:
      heal: {fields: {amount: dice, expected: {value: mean(amount) * chance}}}
      visit: {fields: {place: "ref<items|chests>", then: list<effect>}}
      sleep:
      unrecognised: {fields: {never: bool}}
  stack:
    fields: {what: "ref<items|chests>", count: u8}
tables:
  items:
    from: content.yaml
    key: id
    inherit: parent
    abstract: abstract
    by: sort
    fields: {id: string, price: u16, effects: list<effect>, spare: optional<effect>}
    variants:
      weapon: {fields: {damage: u8, ammunition: "optional<ref<items|chests>>"}}
      class: {fields: {by_slot: map<effect>}}
  chests:
    from: {files: chests.csv, continued: true}
    key: number
    fields:
      number: u8
      stacks: {type: list<stack>, split: [";", ","]}
