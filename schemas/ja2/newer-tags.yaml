# The tags that 1.13 has gained since r7609. Where it has respelt one, both spellings are read.
since: "1.1"
use: [items.yaml, weapons.yaml, mercs.yaml]

tables:
  items:
    fields:
      AlcoholContent: {type: real, from: Alcohol}
      AntitankMine: {type: u8, from: [AntitankMine, antitankmine]}
      usHackingModifier: u8
      usBurialModifier: u8
      sBackpackWeightModifier: i16
      AllowClimbing: {type: u8, from: [AllowClimbing, fAllowClimbing]}
      cigarette: u8
      usPortionSize: u8
      DiseaseprotectionFace: {type: u8, from: [DiseaseprotectionFace, diseaseprotectionface]}
      DiseaseprotectionHand: {type: u8, from: [DiseaseprotectionHand, diseaseprotectionhand]}
      usRiotShieldStrength: u16
      usRiotShieldGraphic: u16
      Bloodbag: {type: u8, from: [Bloodbag, bloodbag]}
      Manpad: u8
      Beartrap: u8
      Camera: u8
      Waterdrum: u8
      BloodcatMeat: u8
      CowMeat: u8
      Beltfed: u8
      Ammobelt: u8
      AmmobeltVest: u8
      CamoRemoval: u8
      Cleaningkit: u8
      AttentionItem: u8
      Garotte: u8
      Covert: u8
      Corpse: u8
      BloodcatSkin: u8
      NoMetalDetection: u8
      JumpGrenade: u8
      Handcuffs: u8
      Taser: u8
      ScubaBottle: u8
      ScubaMask: u8
      ScubaFins: u8
      TripwireRoll: u8
      Radioset: u8
      SignalShell: u8
      Soda: u8
      RoofcollapseItem: u8
      LBEexplosionproof: u8
      EmptyBloodbag: {type: u8, from: [EmptyBloodbag, emptybloodbag]}
      MedicalSplint: {type: u8, from: [MedicalSplint, medicalsplint]}
      sFireResistance: i16
      usAdministrationModifier: u8
      RobotDamageReduction: real
      RobotStrBonus: i8
      RobotAgiBonus: i8
      RobotDexBonus: i8
      RobotTargetingSkillGrant: i8
      RobotChassisSkillGrant: i8
      RobotUtilitySkillGrant: i8
      ProvidesRobotCamo: u8
      ProvidesRobotNightVision: u8
      ProvidesRobotLaserBonus: u8
      DiseaseSystemExclusive: u8
      TransportGroupMinProgress: i8
      TransportGroupMaxProgress: i8

  weapons:
    fields:
      fBurstOnlyByFanTheHammer: u8
      BarrelConfiguration: list<u8>
      ubNWSSCase: i16
      ubNWSSLast: i16
      szNWSSSound: string

  calibres:
    fields:
      NWSSCaliber: string

  ammo_types:
    fields:
      red: u8
      green: u8
      blue: u8
      usPiercePersonChanceModifier: u16
      dDamageModifierLife: real
      dDamageModifierBreath: real
      dDamageModifierTank: real
      dDamageModifierArmouredVehicle: real
      dDamageModifierCivilianVehicle: real
      dDamageModifierZombie: real
      shotAnimation: string

  profiles:
    fields:
      usVoiceIndex: u32
      fRegresses: u8
      bGrowthModifierLife: i16
      bGrowthModifierStrength: i16
      bGrowthModifierAgility: i16
      bGrowthModifierDexterity: i16
      bGrowthModifierWisdom: i16
      bGrowthModifierMarksmanship: i16
      bGrowthModifierExplosive: i16
      bGrowthModifierLeadership: i16
      bGrowthModifierMedical: i16
      bGrowthModifierMechanical: i16
      bGrowthModifierExpLevel: i16
