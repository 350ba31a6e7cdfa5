# The recipes, loot tables and tags of the Minecraft mod Farmer's Delight. Check with `--layer` naming each of its
# `resources` folders.
tabard: 1
types:
  ingredient:
    fields:
      item: optional<ref<items>>
      tag: {type: optional<ref<item_tags>>, extract: "(.*)", rewrite: '#\1'}
  stack:
    fields:
      item: {type: ref<items>, from: [item, $text]}
      count: {type: u8, default: 1, min: 1, max: 64}
      chance: {type: real, default: 1, min: 0, max: 1}
  tool:
    by: {field: type, default: item}
    variants:
      item: {fields: {wanted: {type: ingredient, from: .}}}
      action: {names: ["farmersdelight:tool_action"], fields: {action: string}}
  amount:
    ignore: [type]
    fields:
      min: {type: real, from: [min, $text]}
      max: {type: real, from: [max, $text]}
  function:
    by: function
    other_variants: typos
    ignore: [conditions]
    variants:
      set_count: {names: ["minecraft:set_count"], fields: {count: amount}}
      set_damage: {names: ["minecraft:set_damage"], fields: {damage: amount}}
  entry:
    by: type
    ignore: [conditions]
    fields: {weight: {type: u16, default: 1}, functions: list<function>}
    variants:
      item: {names: [item, "minecraft:item"], fields: {name: ref<items>}}
      empty: {names: [empty, "minecraft:empty"]}
      alternatives: {names: [alternatives, "minecraft:alternatives"], fields: {children: {type: list<entry>, min_items: 1}}}
  pool:
    ignore: [name, conditions]
    fields:
      rolls: amount
      bonus_rolls: {type: real, default: 0}
      entries: {type: list<entry>, min_items: 1}
      functions: list<function>
  member:
    fields:
      id: {type: "ref<items|item_tags>", from: [id, $text]}
      required: {type: bool, default: true}
tables:
  items:
    doc: The mod's items and blocks, which its code registers and its English names list.
    from: {files: assets/farmersdelight/lang/en_us.json, records: "{item,block}.farmersdelight.*"}
    key: id
    duplicates: last
    external: ["minecraft:*", "create:*", "immersiveengineering:*", "silentgear:*", "autumnity:*", "quark:*", "supplementaries:*"]
    fields:
      id: {type: string, from: $key, extract: '^\w+\.(\w+)\.(.*)', rewrite: '\1:\2'}
      name: {type: string, from: $text}
  item_tags:
    from: {files: "data/*/tags/items/**/*.json", records: .}
    key: id
    external: ["#minecraft:*", "#forge:*"]
    fields:
      id: {type: string, from: $path, extract: 'data/(\w+)/tags/items/(.*)\.json', rewrite: '#\1:\2'}
      values: list<member>
  recipes:
    from: {files: "data/*/recipes/**/*.json", records: .}
    key: id
    by: type
    other_variants: typos
    ignore: [category, group, conditions, show_notification]
    fields:
      id: {type: string, from: $path, extract: 'data/(\w+)/recipes/(.*)\.json', rewrite: '\1:\2'}
    variants:
      shaped:
        names: ["minecraft:crafting_shaped"]
        fields: {pattern: {type: list<string>, max_items: 3}, key: map<list<ingredient>>, result: stack}
      shapeless:
        names: ["minecraft:crafting_shapeless"]
        fields: {ingredients: {type: list<list<ingredient>>, max_items: 9}, result: stack}
      heated:
        names: ["minecraft:smelting", "minecraft:smoking", "minecraft:blasting", "minecraft:campfire_cooking"]
        fields: {ingredient: list<ingredient>, result: stack, experience: real, cookingtime: u16}
      smithing:
        names: ["minecraft:smithing_transform"]
        fields: {template: ingredient, base: ingredient, addition: ingredient, result: stack}
      cutting:
        names: ["farmersdelight:cutting"]
        fields: {ingredients: list<list<ingredient>>, tool: tool, result: {type: list<stack>, max_items: 4}, sound: optional<string>}
      cooking:
        names: ["farmersdelight:cooking"]
        ignore: [recipe_book_tab]
        fields:
          ingredients: {type: list<list<ingredient>>, max_items: 6}
          container: optional<stack>
          result: stack
          experience: real
          cookingtime: u16
  loot_tables:
    from: {files: "data/*/loot_tables/**/*.json", records: .}
    key: id
    ignore: [type, random_sequence]
    fields:
      id: {type: string, from: $path, extract: 'data/(\w+)/loot_tables/(.*)\.json', rewrite: '\1:\2'}
      pools: list<pool>
      functions: list<function>
rules:
  item-or-tag: {for: ingredient, require: (item == null) != (tag == null), when: known(item) and known(tag)}
  empty-range: {for: amount, require: min <= max}
  unused-key:
    for: recipes.shaped
    each: symbol in key
    require: any(symbol in row for row in pattern)
    message: "the pattern of {id} does not use `{symbol}`"
  ragged-pattern: {for: recipes.shaped, require: len(distinct(len(row) for row in pattern)) == 1, at: pattern}
