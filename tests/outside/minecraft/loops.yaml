# Looks for crafting that makes something of nothing. Most items are the base game's and have no record here, so the
# recipes carry the costs, and go by the items' names. Whatever is merely found costs 1.
use: [tabard.yaml]
types:
  ingredient: {fields: {name: {type: string, from: [item, tag]}}}
  stack: {fields: {name: {type: string, from: [item, $text]}}}
tables:
  recipes:
    fields:
      made: {value: shaped.result otherwise shapeless.result otherwise heated.result}
      slots:
        value: |
          if shaped != null then [shaped.key[symbol] for row in shaped.pattern for symbol in characters(row) if symbol != " "]
          else if heated != null then [heated.ingredient]
          else shapeless.ingredients otherwise []
      each:
        type: real
        circular: 9
        value: if made == null then 9 else sum(min(cost_of(i.name) for i in slot) for slot in slots) / made.count
functions:
  cost_of:
    args: {name: string}
    value: min([1] + [r.each for r in recipes if r.made.name == name])
