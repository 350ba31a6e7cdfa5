# Each tag has the type in which the engine stores it, whatever its prefix says.
since: "1.1"

tables:
  gun_choices:
    doc: The guns of enemies and militia, by progress.
    from: {files: "TableData/{,Inventory/}{EnemyGunChoices,GunChoices_*}.xml", records: ENEMYGUNCHOICESLIST/ENEMYGUNCHOICES}
    key: [file, uiIndex]
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    fields:
      file: {type: string, from: $file}
      uiIndex: u32
      name: string
      ubChoices: {type: u8, max: 50}
      bItemNo: {type: list<ref<items>>, from: "bItemNo*", none: [0, -1]}

  item_choices:
    doc: Their other items, by kind.
    from: {files: "TableData/{,Inventory/}{EnemyItemChoices,ItemChoices_*}.xml", records: ENEMYITEMCHOICESLIST/ENEMYITEMCHOICES}
    key: [file, uiIndex]
    <<: *engine_table
    fields:
      file: {type: string, from: $file}
      uiIndex: u32
      name: string
      ubChoices: {type: u8, max: 50}
      bItemNo: {type: list<ref<items>>, from: "bItemNo*", none: [0, -1]}

  imp_choices:
    doc: The items of the player's own merc.
    from: {files: "TableData/{,Inventory/}IMPItemChoices.xml", records: IMPITEMCHOICESLIST/IMPITEMCHOICES}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      name: string
      ubChoices: {type: u8, max: 50}
      ubNumItems: u8
      bItemNo: {type: list<ref<items>>, from: "bItemNo*", none: [0, -1]}

  drop_rates:
    from: {files: "TableData/{,Inventory/}Enemy{Ammo,Armour,Explosive,Misc,Weapon}Drops.xml", records: "*DROPLIST/DROPITEM"}
    key: [file, uiIndex]
    <<: *engine_table
    fields:
      file: {type: string, from: $file}
      uiIndex: u32
      uiType: u32
      ubArmourClass: u8
      ubType: u8
      usItemClass: u32
      ubWeaponType: u8
      ubEnemyDropRate: u8
      ubMilitiaDropRate: u8

  dealer_stock:
    doc: What each dealer sells. Item -1 ends a list.
    from: {files: "TableData/NPCInventory/*Inventory.xml", records: INVENTORYLIST/INVENTORY}
    key: [file, uiIndex]
    <<: *engine_table
    fields:
      file: {type: string, from: $file}
      uiIndex: u32
      sItemIndex: {type: optional<ref<items>>, none: [0, -1]}
      ubOptimalNumber: u8

  merchants:
    from: {files: "TableData/NPCInventory/Merchants.xml", records: MERCHANTSLIST/MERCHANT}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u16
      szName: string
      dBuyModifier: real
      dSellModifier: real
      ubShopKeeperID: u8
      ubTypeOfArmsDealer: u8
      iInitialCash: i32
      uiFlags: u32
      dailyIncrement: u32
      dailyMaximum: u32
      dailyRetained: u32
      minCoolness: u32
      maxCoolness: u32
      addToCoolness: u32
      coolnessProgressRate: u32
      daysDelayMin: u32
      daysDelayMax: u32
      useBRSetting: u8
      allInventoryAlwaysAvailable: u8
      nonprofile_loyaltyrequired: u8

  other_files:
    doc: >
      It takes no records, so every other file is checked only for being well-formed, and still counts as unread. The
      files of body types that are joined by external entities are no documents of their own, and are left out.
    from:
      files: "TableData/**/*.xml"
      exclude: ["TableData/LogicalBodyTypes/{*/*,AnimationSurfaces.xml,LogicalBodyTypes.xml}"]
      records: "-"
    <<: *engine_table
    only: []
    fields: {}
