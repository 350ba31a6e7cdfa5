# Each tag has the type in which the engine (r7609) stores it, whatever its prefix says. Its BOOLEAN is a u8.
tables:
  weapons:
    from: {files: "TableData/{,Items/}Weapons.xml", records: WEAPONLIST/WEAPON}
    key: uiIndex
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    fields:
      uiIndex: u32
      szWeaponName: string
      ubWeaponClass: u8
      ubWeaponType: u8
      ubCalibre: u8
      ubReadyTime: u8
      ubShotsPer4Turns: real
      ubShotsPerBurst: u8
      ubBurstPenalty: u8
      ubBulletSpeed: u8
      ubImpact: u8
      ubDeadliness: u8
      bAccuracy: i8
      nAccuracy: i8
      ubMagSize: u16
      usRange: u16
      usReloadDelay: u16
      ubAttackVolume: u8
      ubHitVolume: u8
      sSound: u16
      sBurstSound: u16
      sSilencedBurstSound: u16
      sReloadSound: u16
      sLocknLoadSound: u16
      bBurstAP: u8
      bAutofireShotsPerFiveAP: u8
      APsToReload: u8
      SilencedSound: u16
      SwapClips: u8
      MaxDistForMessyDeath: u8
      AutoPenalty: u8
      NoSemiAuto: u8
      BurstAniDelay: i16
      APsToReloadManually: u8
      ManualReloadSound: u16
      EasyUnjam: u8
      ubAimLevels: u8
      bRecoilX: real
      bRecoilY: real
      ubRecoilDelay: u8
      Handling: u8
      usOverheatingJamThreshold: real
      usOverheatingDamageThreshold: real
      usOverheatingSingleShotTemperature: real
      HeavyGun: u8

  explosives:
    from: {files: "TableData/{,Items/}Explosives.xml", records: EXPLOSIVELIST/EXPLOSIVE}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      ubType: u8
      ubDamage: u8
      ubStunDamage: u8
      ubRadius: u8
      ubVolume: u8
      ubVolatility: u8
      ubAnimationID: u8
      ubStartRadius: u8
      ubMagSize: u8
      ubDuration: u8
      fExplodeOnImpact: u8
      usNumFragments: u16
      ubFragType: u8
      ubFragDamage: u16
      ubFragRange: u16
      ubHorizontalDegree: u16
      ubVerticalDegree: u16
      bIndoorModifier: real

  magazines:
    from: {files: "TableData/{,Items/}Magazines.xml", records: MAGAZINELIST/MAGAZINE}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      ubCalibre: u8
      ubMagSize: u16
      ubAmmoType: ref<ammo_types>
      ubMagType: u8

  armours:
    from: {files: "TableData/{,Items/}Armours.xml", records: ARMOURLIST/ARMOUR}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      ubArmourClass: u8
      ubProtection: u8
      ubCoverage: u8
      ubDegradePercent: u8

  ammo_types:
    from: {files: "TableData/{,Items/}AmmoTypes.xml", records: AMMOTYPELIST/AMMOTYPE}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      fontColour: u8
      grayed: i32
      offNormal: i32
      onNormal: i32
      structureImpactReductionMultiplier: i32
      armourImpactReductionMultiplier: i32
      afterArmourDamageMultiplier: i32
      beforeArmourDamageMultiplier: i32
      multipleBulletDamageMultiplier: i32
      structureImpactReductionDivisor: i32
      armourImpactReductionDivisor: i32
      afterArmourDamageDivisor: i32
      beforeArmourDamageDivisor: i32
      multipleBulletDamageDivisor: i32
      lockBustingPower: i16
      zeroMinimumDamage: u8
      canGoThrough: u8
      standardIssue: u8
      numberOfBullets: u8
      spreadPattern: string
      highExplosive: {type: optional<ref<items>>, none: [0]}
      explosionSize: u8
      antiTank: u8
      dart: u8
      knife: u8
      monsterSpit: u8
      ignoreArmour: u8
      acidic: u8
      tracerEffect: u8
      temperatureModificator: real
      PoisonPercentage: i16
      dirtModificator: real
      ammoflag: u32
      name: string

  calibres:
    from: {files: "TableData/{,Items/}AmmoStrings.xml", records: AMMOLIST/AMMO}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u8
      AmmoCaliber: string
      BRCaliber: string
