# Each tag has the type in which the engine stores it, whatever its prefix says.
since: "1.1"

# The stock game leaves these empty.
ignore_files: ["TableData/Items/{Pockets,PocketPopups,LoadBearingEquipment,Item_Transformations}.xml"]

types:
  drug_effect:
    fields:
      effect: u8
      duration: u16
      size: i32
      chance: u8
  disease_effect:
    fields:
      disease: u8
      size: i32
      chance: u8
  disability_effect:
    fields:
      disability: u8
      duration: u16
      chance: u8
  personality_effect:
    fields:
      personality: u8
      duration: u16
      chance: u8
  food_opinion:
    fields:
      FoodNumber: {type: optional<ref<foods>>, none: [0]}
      MoraleMod: i8

tables:
  pockets:
    from: {files: "TableData/{,Items/}Pockets.xml", records: POCKETLIST/POCKET}
    key: pIndex
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    fields:
      pIndex: u16
      pName: string
      pSilhouette: u8
      pType: u16
      pRestriction: {type: u32, doc: The item classes that it takes; 0 for all.}
      pVolume: u8
      ItemCapacityPerSize: {type: map<u8>, from: "ItemCapacityPerSize*", doc: By the whole name of each tag.}

  pocket_popups:
    from: {files: "TableData/{,Items/}PocketPopups.xml", records: POCKETPOPUPS/POCKET}
    <<: *engine_table
    ignore: [popup, generator] # The menus are not read.
    fields:
      pIndex: {type: optional<ref<pockets>>, none: [0]}
      pName: string

  load_bearing_gear:
    doc: The `ubClassIndex` of an item of class 131072 points here.
    from: {files: "TableData/{,Items/}LoadBearingEquipment.xml", records: LOADBEARINGEQUIPMENTLIST/LOADBEARINGEQUIPMENT}
    key: lbeIndex
    <<: *engine_table
    fields:
      lbeIndex: u16
      lbeClass: {type: u32, doc: "1 thigh pack, 2 vest, 3 combat pack, 4 backpack."}
      lbeCombo: u32
      lbeFilledSize: u8
      lbeAvailableVolume: u8
      lbePocketsAvailable: u16
      lbePocketIndex: {type: list<ref<pockets>>, from: "lbePocketIndex*", none: [0]}

  random_items:
    from: {files: "TableData/{,Items/}RandomItem.xml", records: RANDOMITEMLIST/RANDOMITEM}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u16
      szName: string
      randomitem: {type: list<ref<random_items>>, from: "randomitem*", none: [0]}
      item: {type: list<ref<items>>, from: "item*", none: [0]}

  foods:
    from: {files: "TableData/{,Items/}Food.xml", records: FOODSLIST/FOOD}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u16
      szName: string
      bFoodPoints: i32
      bDrinkPoints: i32
      usDecayRate: real
      ubPortionSize: u8
      bMoraleMod: i8

  food_opinions:
    from: {files: "TableData/{,Items/}FoodOpinion.xml", records: FOODOPINIONSLIST/FOODOPINION}
    key: uProfile
    <<: *engine_table
    fields:
      uProfile: u8
      PROFILE_OPINION: list<food_opinion>

  drugs:
    doc: The tags that start with `ub` are those of r7609.
    from: {files: "TableData/{,Items/}Drugs.xml", records: DRUGSLIST/DRUG}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: {type: u8, from: [uiIndex, ubType]}
      szName: {type: string, from: [szName, name]}
      opinionevent: u8
      DRUG_EFFECT: list<drug_effect>
      DISEASE_EFFECT: list<disease_effect>
      DISABILITY_EFFECT: list<disability_effect>
      PERSONALITY_EFFECT: list<personality_effect>
      ubDrugTravelRate: u8
      ubDrugWearoffRate: u8
      ubDrugEffect: u8
      ubDrugSideEffect: u8
      ubDrugSideEffectRate: u8
      ubMoralBacklash: u8

  clothes:
    from: {files: "TableData/{,Items/}Clothes.xml", records: CLOTHESLIST/CLOTHES}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u16
      szName: string
      Vest: string
      Pants: string

  explosions:
    from: {files: "TableData/{,Items/}ExplosionData.xml", records: EXPDATALIST/EXPDATA}
    <<: *engine_table
    fields:
      uiIndex: u32
      name: string
      TransKeyFrame: u8
      DamageKeyFrame: u8
      ExplosionSoundID: i32
      AltExplosionSoundID: i32
      BlastFilename: string
      BlastSpeed: u8

  structures:
    doc: What can be built, taken apart or moved.
    from: {files: "TableData/{,Items/}Structure{Construct,Deconstruct,Move}.xml", records: STRUCTURESLIST/STRUCTURE}
    <<: *engine_table
    fields:
      usCreationItem: &item {type: optional<ref<items>>, none: [0]}
      usItemStatusLoss: u8
      usDeconstructItem: *item
      usItemToCreate: *item
      usCreatedItemStatus: u8
      szTileSetDisplayName: string
      szTileSetName: string
      dCreationCost: real
      fFortifyAdjacentAdjustment: u8
      northfacingtile: list<u8>
      southfacingtile: list<u8>
      eastfacingtile: list<u8>
      westfacingtile: list<u8>
      allowedtile: list<u8>
