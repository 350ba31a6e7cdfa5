# Space Station 14's entities, chemistry, lathes, research and cargo. Check with `--layer` naming its Resources folder.
tabard: 1
enums:
  mob_state: [Alive, Critical, Dead]
types:
  damage:
    fields: {types: map<real>, groups: map<real>}
  spawn:
    fields:
      id: optional<ref<entities>>
      amount: {type: u16, default: 1}
      maxAmount: optional<u16>
      prob: {type: real, default: 1, min: 0, max: 1}
      orGroup: optional<string>
  modifiers:
    fields: {coefficients: map<real>, flatReductions: map<real>}
  component:
    by: type
    other_variants: ignore
    ignore: [netsync]
    variants:
      StaticPrice: {fields: {price: {type: real, default: 0, min: 0}}}
      StackPrice: {fields: {price: {type: real, min: 0}}}
      MobPrice: {fields: {price: real, deathPenalty: {type: real, default: 0.2}}}
      Material:
      PhysicalComposition:
        fields:
          materialComposition: {type: map<u32>, keys: ref<materials>}
          chemicalComposition: {type: map<real>, keys: ref<reagents>}
      Stack:
        ignore: [baseLayer, layerStates, composite]
        fields:
          stackType: ref<stacks>
          count: {type: u32, default: 30}
          lingering: {type: bool, default: false}
      StorageFill: {fields: {contents: list<spawn>}}
      SpawnItemsOnUse: {ignore: [sound], fields: {items: list<spawn>}}
      Butcherable:
        fields: {spawned: list<spawn>, butcheringType: {type: string, default: Knife}, butcherDelay: {type: real, default: 8}}
      Tag: {fields: {tags: list<ref<tags>>}}
      MeleeWeapon:
        ignore: ["sound*", animation, wideAnimationRotation, swingLeft]
        fields:
          damage: optional<damage>
          attackRate: {type: real, default: 1, min: 0}
          range: {type: real, default: 1.5}
          angle: {type: real, default: 60, max: 360}
          bluntStaminaDamageFactor: optional<real>
          hidden: {type: bool, default: false}
          autoAttack: {type: bool, default: false}
          altDisarm: {type: bool, default: true}
          resetOnHandSelected: {type: bool, default: true}
          mustBeEquippedToUse: {type: bool, default: false}
      Armor: {fields: {modifiers: modifiers, priceMultiplier: {type: real, default: 1}}}
      ClothingSpeedModifier:
        fields:
          walkModifier: {type: real, default: 1}
          sprintModifier: {type: real, default: 1}
          enabled: {type: bool, default: true}
      Battery:
        fields: {maxCharge: {type: real, default: 0}, startingCharge: {type: real, default: 0}, pricePerJoule: optional<real>}
      Lathe:
        ignore: ["*State", producingSound]
        fields:
          staticRecipes: list<ref<recipes>>
          dynamicRecipes: list<ref<recipes>>
          timeMultiplier: {type: real, default: 1}
          materialUseMultiplier: {type: real, default: 1}
  condition:
    by: {from: $tag, extract: "type:(.*)", field: kind}
    variants:
      ReagentThreshold: {fields: {min: optional<real>, max: optional<real>, reagent: optional<ref<reagents>>}}
      TotalDamage: {fields: {min: optional<real>, max: optional<real>}}
      Temperature: {fields: {min: optional<real>, max: optional<real>}}
      Hunger: {fields: {min: optional<real>, max: optional<real>}}
      MobStateCondition: {fields: {mobstate: mob_state}}
      OrganType: {fields: {type: string, shouldHave: {type: bool, default: true}}}
      HasTag: {fields: {tag: ref<tags>, invert: {type: bool, default: false}}}
  effect:
    by: {from: $tag, extract: "type:(.*)", field: kind}
    other_variants: typos
    fields:
      probability: {type: real, default: 1, min: 0, max: 1}
      conditions: list<condition>
    variants:
      HealthChange:
        fields: {damage: damage, scaleByQuantity: {type: bool, default: false}, ignoreResistances: {type: bool, default: true}}
      AdjustReagent: {fields: {reagent: ref<reagents>, amount: real}}
      SatiateHunger: {fields: {factor: {type: real, default: 3}}}
      SatiateThirst: {fields: {factor: {type: real, default: 3}}}
      MovespeedModifier: {fields: {walkSpeedModifier: real, sprintSpeedModifier: real}}
      GenericStatusEffect:
        fields:
          key: string
          component: optional<string>
          type: {type: string, default: Add}
          time: {type: real, default: 2}
          refresh: {type: bool, default: true}
      Drunk: {fields: {boozePower: {type: real, default: 3}, slurSpeech: {type: bool, default: true}}}
      Emote: {fields: {emote: string, showInChat: {type: bool, default: false}}}
      AdjustTemperature: {fields: {amount: real}}
      ModifyBleedAmount: {fields: {amount: real}}
      ModifyBloodLevel: {fields: {amount: real}}
      Oxygenate: {fields: {factor: {type: real, default: 1}}}
      ChemVomit:
      Jitter:
  metabolism:
    fields: {metabolismRate: {type: real, default: 0.5}, effects: list<effect>}
tables:
  entities:
    from: {files: "Prototypes/**/*.yml", records: "*[type=entity]"}
    key: id
    inherit: parent
    abstract: abstract
    ignore: [placement, noSpawn, categories, save]
    fields:
      id: string
      name: optional<string>
      suffix: optional<string>
      description: optional<string>
      components: {type: list<component>, key: type}
      price: {value: sell_price(self)}
  reagents:
    from: {files: "Prototypes/**/*.yml", records: "*[type=reagent]"}
    key: id
    inherit: parent
    abstract: abstract
    unknown: typos
    fields: {id: string, name: string, metabolisms: map<metabolism>, pricePerUnit: {type: real, default: 0}}
  tags:
    from: {files: "Prototypes/**/*.yml", records: "*[type=Tag]"}
    key: id
    fields: {id: string}
  materials:
    from: {files: "Prototypes/**/*.yml", records: "*[type=material]"}
    key: id
    ignore: [name, unit, icon, color]
    fields: {id: string, price: real, stackEntity: optional<ref<entities>>}
  stacks:
    from: {files: "Prototypes/**/*.yml", records: "*[type=stack]"}
    key: id
    ignore: [name, icon, itemSize]
    fields: {id: string, spawn: ref<entities>, maxCount: optional<u32>}
  recipes:
    from: {files: "Prototypes/**/*.yml", records: "*[type=latheRecipe]"}
    key: id
    ignore: [name, icon, category, applyMaterialDiscount]
    fields:
      id: string
      result: ref<entities>
      completetime: {type: real, min: 0}
      materials: {type: map<u32>, keys: ref<materials>}
  disciplines:
    from: {files: "Prototypes/**/*.yml", records: "*[type=techDiscipline]"}
    key: id
    ignore: [name, icon, color]
    fields: {id: string, tierPrerequisites: {type: map<real>, keys: u8}}
  research:
    from: {files: "Prototypes/**/*.yml", records: "*[type=technology]"}
    key: id
    ignore: [name, icon]
    fields:
      id: string
      discipline: ref<disciplines>
      tier: {type: u8, min: 1, max: 3}
      cost: u32
      recipeUnlocks: list<ref<recipes>>
      technologyPrerequisites: {type: list<ref<research>>, acyclic: true}
  cargo:
    from: {files: "Prototypes/**/*.yml", records: "*[type=cargoProduct]"}
    key: id
    ignore: [name, description, icon, category, group]
    fields: {id: string, product: ref<entities>, cost: u32}
functions:
  sell_price:
    doc: What cargo pays for an entity, with what it is expected to hold. Of a group of which one spawns, each counts by its share.
    args: {e: entities}
    returns: real
    value: >-
      let count = first(c.Stack.count for c in e.components if c.type == "Stack") otherwise 1;
      let stuff = if any(c.type == "Material" for c in e.components)
        then sum(sum(c.PhysicalComposition.materialComposition[m] * m.price for m in c.PhysicalComposition.materialComposition)
                 for c in e.components if c.type == "PhysicalComposition")
        else 0;
      let own = first(c.StackPrice.price * count for c in e.components if c.type == "StackPrice")
        otherwise first(c.StaticPrice.price for c in e.components if c.type == "StaticPrice") otherwise 0;
      let held = first(c.StorageFill.contents for c in e.components if c.type == "StorageFill") otherwise [];
      stuff * count + own + sum(
        sell_price(s.id) * s.amount * s.prob / (if s.orGroup == null then 1 else sum(o.prob for o in held if o.orGroup == s.orGroup))
        for s in held if s.id != null)
rules:
  # The game can load an abstract entity that names a missing one, but the next child to inherit that breaks.
  coverage/unresolved: error
  sells-back-for-more:
    doc: Buying a crate and selling it again must not make money.
    for: cargo
    require: product.price <= cost
    at: cost
    message: "{id} costs {cost}, and sells back for {product.price:.0f}"
  charge-over-capacity:
    for: component.Battery
    require: startingCharge <= maxCharge
    at: startingCharge
    severity: warning
  empty-threshold:
    for: condition.ReagentThreshold
    when: min != null and max != null
    require: min <= max
  prerequisite-of-higher-tier:
    for: research
    each: earlier in technologyPrerequisites
    require: earlier.tier <= tier
    at: earlier
