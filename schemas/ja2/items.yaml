# Each tag has the type in which the engine (r7609) stores it, whatever its prefix says. Its BOOLEAN is a u8.
flags:
  attachment_points:
    doc: A mod gives these bits their meanings.
    members: [
      point_0, point_1, point_2, point_3, point_4, point_5, point_6, point_7,
      point_8, point_9, point_10, point_11, point_12, point_13, point_14, point_15,
      point_16, point_17, point_18, point_19, point_20, point_21, point_22, point_23,
      point_24, point_25, point_26, point_27, point_28, point_29, point_30, point_31,
      point_32, point_33, point_34, point_35, point_36, point_37, point_38, point_39,
      point_40, point_41, point_42, point_43, point_44, point_45, point_46, point_47,
      point_48, point_49, point_50, point_51, point_52, point_53, point_54, point_55,
      point_56, point_57, point_58, point_59, point_60, point_61, point_62, point_63,
    ]

types:
  stance_modifiers:
    fields:
      FlatBase: i16
      PercentBase: i16
      FlatAim: i16
      PercentAim: i16
      PercentCap: i16
      PercentHandling: i16
      PercentTargetTrackingSpeed: i16
      PercentDropCompensation: i16
      PercentMaxCounterForce: i16
      PercentCounterForceAccuracy: i16
      AimLevels: i16

tables:
  items:
    doc: Item 0 means "none", and is also a template.
    from: {files: "TableData/{,Items/}Items.xml", records: ITEMLIST/ITEM}
    key: uiIndex
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    ignore: [PercentCounterForceFrequency, fFlags] # The engine accepts these, and does nothing with them.
    fields:
      uiIndex: u32
      szItemName: string
      szLongItemName: string
      szItemDesc: string
      szBRName: string
      szBRDesc: string
      usItemClass: u32
      nasAttachmentClass: u64
      nasLayoutClass: u64
      AvailableAttachmentPoint: attachment_points
      AttachmentPoint: u64
      AttachToPointAPCost: u8
      ubClassIndex: u16
      ubCursor: u8
      bSoundType: i8
      ubGraphicType: u8
      ubGraphicNum: u16
      ubWeight: u16
      ubPerPocket: u8
      ItemSize: u16
      usPrice: u16
      ubCoolness: u8
      bReliability: i8
      bRepairEase: i8
      Damageable: u8
      Repairable: u8
      WaterDamages: u8
      Metal: u8
      Sinks: u8
      ShowStatus: u8
      HiddenAddon: u8
      TwoHanded: u8
      NotBuyable: u8
      Attachment: u8
      HiddenAttachment: u8
      BigGunList: u8
      NotInEditor: u8
      DefaultUndroppable: u8
      Unaerodynamic: u8
      Electronic: u8
      Inseparable: u8
      BR_NewInventory: u8
      BR_UsedInventory: u8
      CamoBonus: i16
      DesertCamoBonus: i16
      UrbanCamoBonus: i16
      SnowCamoBonus: i16
      StealthBonus: i16
      PercentNoiseReduction: i16
      GasMask: u8
      Bipod: i16
      ToHitBonus: i16
      RangeBonus: i16
      PercentRangeBonus: i16
      AimBonus: i16
      MinRangeForAimBonus: i16
      PercentAPReduction: i16
      MagSizeBonus: i16
      PercentAutofireAPReduction: i16
      PercentBurstFireAPReduction: i16
      AutoFireToHitBonus: i16
      APBonus: i16
      RateOfFireBonus: i16
      BurstSizeBonus: i16
      BurstToHitBonus: i16
      PercentReadyTimeAPReduction: i16
      PercentReloadTimeAPReduction: i16
      BulletSpeedBonus: i16
      PercentStatusDrainReduction: i16
      GrenadeLauncher: u8
      LockBomb: u8
      Flare: u8
      Duckbill: u8
      Detonator: u8
      RemoteDetonator: u8
      ThermalOptics: u8
      SciFi: u8
      NewInv: u8
      AttachmentSystem: u8
      HideMuzzleFlash: u8
      Cannon: u8
      RocketRifle: u8
      Alcohol: {type: u8, extract: '(-?\d+)(?:\.\d*)?', doc: Its whole part; `AlcoholContent` has the fraction too.}
      Hardware: u8
      Medical: u8
      DamageBonus: i16
      MeleeDamageBonus: i16
      Mortar: u8
      RocketLauncher: u8
      SingleShotRocketLauncher: u8
      DiscardedLauncherItem: {type: optional<ref<items>>, none: [0]}
      BloodiedItem: {type: optional<ref<items>>, none: [0]}
      DefaultAttachment: {type: list<ref<items>>, none: [0]}
      BrassKnuckles: u8
      Crowbar: u8
      GLGrenade: u8
      FlakJacket: u8
      HearingRangeBonus: i16
      VisionRangeBonus: i16
      NightVisionRangeBonus: i16
      DayVisionRangeBonus: i16
      CaveVisionRangeBonus: i16
      BrightLightVisionRangeBonus: i16
      ItemSizeBonus: i16
      LeatherJacket: u8
      NeedsBatteries: u8
      Batteries: u8
      XRay: u8
      WireCutters: u8
      Toolkit: u8
      Canteen: u8
      Marbles: u8
      Walkman: u8
      RemoteTrigger: u8
      RobotRemoteControl: u8
      CamouflageKit: u8
      LocksmithKit: u8
      Mine: u8
      GasCan: u8
      CanAndString: u8
      ContainsLiquid: u8
      FingerPrintID: u8
      Rock: u8
      MedicalKit: u8
      FirstAidKit: u8
      MetalDetector: u8
      PercentTunnelVision: u8
      Jar: u8
      BestLaserRange: i16
      spreadPattern: string
      ScopeMagFactor: real
      ProjectionFactor: real
      PercentAccuracyModifier: i16
      RecoilModifierX: real
      RecoilModifierY: real
      PercentRecoilModifier: i16
      barrel: {type: u8, from: [barrel, Barrel]}
      usOverheatingCooldownFactor: real
      overheatTemperatureModificator: real
      overheatCooldownModificator: real
      overheatJamThresholdModificator: real
      overheatDamageThresholdModificator: real
      AttachmentClass: u32
      TripWireActivation: u8
      TripWire: u8
      Directional: u8
      DrugType: u32
      BlockIronSight: u8
      PoisonPercentage: i16
      ItemFlag: u32
      FoodType: u32
      LockPickModifier: i8
      CrowbarModifier: u8
      DisarmModifier: u8
      RepairModifier: i8
      DamageChance: u8
      DirtIncreaseFactor: real
      usActionItemFlag: u32
      clothestype: u32
      randomitem: u16
      randomitemcoolnessmodificator: i8
      FlashLightRange: u8
      ItemChoiceTimeSetting: u8
      buddyitem: {type: optional<ref<items>>, none: [0]}
      SleepModifier: u8
      usSpotting: i16
      BR_ROF: i16
      STAND_MODIFIERS: stance_modifiers
      CROUCH_MODIFIERS: stance_modifiers
      PRONE_MODIFIERS: stance_modifiers

  attachments:
    from: {files: "TableData/{,Items/}Attachments.xml", records: ATTACHMENTLIST/ATTACHMENT}
    <<: *engine_table
    fields:
      attachmentIndex: {type: optional<ref<items>>, none: [0]}
      itemIndex: {type: optional<ref<items>>, none: [0]}
      APCost: u16
      NASOnly: u16

  merges:
    from: {files: "TableData/{,Items/}Merges.xml", records: MERGELIST/MERGE}
    <<: *engine_table
    fields:
      firstItemIndex: {type: optional<ref<items>>, none: [0]}
      secondItemIndex: {type: optional<ref<items>>, none: [0]}
      firstResultingItemIndex: {type: optional<ref<items>>, none: [0]}
      secondResultingItemIndex: {type: optional<ref<items>>, none: [0]}
      mergeType: u16
      APCost: u16
